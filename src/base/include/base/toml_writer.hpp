#pragma once

#include <string>

#include "base/tree.hpp"

namespace pqledger {

/// An object as a TOML file, with its keys in their own order. TOML has no null, so those members
/// are left out. Its arrays must hold no objects.
[[nodiscard]] std::string to_toml(const Tree& tree);

}  // namespace pqledger
