#pragma once

#include <cstdint>

namespace pqledger {

/// A count as a factor in a formula.
[[nodiscard]] constexpr double real(std::int64_t count) { return static_cast<double>(count); }

}  // namespace pqledger
