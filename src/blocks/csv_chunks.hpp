#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/byte_source.hpp"
#include "io/csv.hpp"

namespace pqledger::blocks {

/// A CSV table of any length, as a series of short tables with the same header.
class CsvChunks {
 public:
  CsvChunks(ByteSource& source, CsvHeaderTest is_header);

  /// Nothing at the end, or at once if there is no header. Throws SourceError.
  [[nodiscard]] std::optional<CsvTable> next();

  /// For a line of the last table. Throws SourceError.
  [[noreturn]] void fail(std::size_t line, std::string_view cause) const;

  /// Whether the last line read had no ending, as when a file is cut short.
  [[nodiscard]] bool is_unended() const { return unended_; }

 private:
  std::string next_line();
  void read_lines();
  void keep_header(const CsvTable& table);

  ByteSource& source_;
  CsvHeaderTest is_header_;
  std::vector<TextLine> lines_;
  std::vector<std::uint64_t> offsets_;  ///< Beside the lines.
  std::size_t header_lines_ = 0;        ///< These stay at the front.
  std::optional<CsvTable> first_;       ///< Without rows, until its header's lines are kept.
  std::size_t line_ = 0;
  bool unended_ = false;
};

}  // namespace pqledger::blocks
