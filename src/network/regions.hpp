#pragma once

#include <string>

#include "io/tree.hpp"
#include "network/scenario.hpp"

namespace pqledger::network {

/// Built-in regions by name, or a TOML file. Throws InputError.
[[nodiscard]] Regions load_regions(const std::string& name_or_path);

[[nodiscard]] Tree to_tree(const Regions& regions);

}  // namespace pqledger::network
