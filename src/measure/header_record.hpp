#pragma once

#include <string>

#include "io/tree.hpp"
#include "measure/recording.hpp"

namespace pqledger::measure {

/// The first line of a run file.
[[nodiscard]] Tree to_tree(const Header& header);

/// Throws InputError if it is not a run file's header, or is that of a later format.
[[nodiscard]] Header read_header(const Tree& tree, const std::string& file);

}  // namespace pqledger::measure
