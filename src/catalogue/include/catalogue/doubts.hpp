#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "pqledger/costs.hpp"

namespace pqledger::catalogue {

/// Whether a result rests on an operation's timings.
using Uses = std::function<bool(Operation)>;

[[nodiscard]] inline bool any_operation(Operation /*operation*/) { return true; }

/// One warning for each doubt about a timing in use: "A sign and B: the doubt".
[[nodiscard]] std::vector<std::string> doubts_about(std::span<const Costs> all, const Uses& uses);

/// What follows the origin of timings if any in use is as observed: ", as observed on a busy host",
/// or ", with ML-DSA-44 sign as observed on a busy host". Otherwise empty.
[[nodiscard]] std::string observed_mark(std::span<const Costs> all, const Uses& uses);

}  // namespace pqledger::catalogue
