#pragma once

#include <algorithm>
#include <functional>
#include <span>

#include "pqledger/costs.hpp"

namespace pqledger::model {

/// Where a scheme stands on one axis. Less is better.
struct Score {
  double value = 0;
  const Timing* timing = nullptr;  ///< What it rests on; null if it is exact.

  /// Whether it is better, and not by chance.
  [[nodiscard]] bool leads(const Score& other) const {
    return value < other.value && (timing == nullptr || other.timing == nullptr ||
                                   timing->is_clearly_below(*other.timing));
  }
};

/// Whether `one` keeps `other` off the Pareto front. A tie does not excuse a worse value: ties are
/// not transitive, so by them a ring of schemes could beat each other.
[[nodiscard]] inline bool dominates(std::span<const Score> one, std::span<const Score> other) {
  return std::ranges::equal(one, other, std::less_equal{}, &Score::value, &Score::value) &&
         !std::ranges::equal(one, other, std::not_fn(&Score::leads));
}

}  // namespace pqledger::model
