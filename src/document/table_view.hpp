#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "document/document.hpp"

/// What each kind of output shows of a document.
namespace pqledger::document {

enum class Medium { terminal, page, machine };

[[nodiscard]] bool appears(Audience audience, Medium medium);

/// The blocks that `medium` shows, leaving out figures unless `with_figures`.
[[nodiscard]] std::vector<const Block*> shown_blocks(const Section& section, Medium medium,
                                                     bool with_figures = false);

/// Indices of the columns that `medium` shows.
/// Throws std::invalid_argument if a row does not have one value for each column.
[[nodiscard]] std::vector<std::size_t> shown_columns(const Table& table, Medium medium);

/// A column as people read it: printable text, not yet escaped.
struct TextColumn {
  std::string heading;
  std::vector<std::string> cells;
  bool numeric = false;  ///< It holds a number, and so is aligned right.
};

[[nodiscard]] std::vector<TextColumn> text_columns(const Table& table, Medium medium);

/// "Title (basis)", or whichever of the two there is.
[[nodiscard]] std::string title_with_basis(const Table& table);

/// "R1 holds", or the status alone if there is no key.
[[nodiscard]] std::string key_with_status(const Finding& finding);

/// "name: count" for each part.
[[nodiscard]] std::vector<std::string> labelled_parts(const Breakdown& parts);

}  // namespace pqledger::document
