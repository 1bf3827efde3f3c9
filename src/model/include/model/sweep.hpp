#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "model/levers.hpp"
#include "model/parameters.hpp"

/// The three ceilings as one or two of a ledger's parameters vary.
namespace pqledger::model {

inline constexpr std::size_t kMostSweepValues = 200;   ///< Of one parameter.
inline constexpr std::size_t kMostSweepRows = 50'000;  ///< Points times schemes.

struct SweepAxis {
  Parameter parameter;
  std::vector<double> values;  ///< Ascending and distinct.
  bool log = false;
};

enum class Spacing { automatic, linear, log };

/// Both ends and the steps between them, fewer if rounding makes some equal. Automatic spacing is
/// logarithmic from a ratio of 16. This and the next throw InputError for too few or many values.
[[nodiscard]] SweepAxis range_axis(Parameter parameter, Interval range, std::size_t steps,
                                   Spacing spacing = Spacing::automatic);
[[nodiscard]] SweepAxis list_axis(Parameter parameter, std::vector<double> values);

struct SweepPoint {
  double x = 0;
  std::optional<double> y;
  Capacity bounds;
};

/// Where one limit binds. `from` is found by bisection, and is the `to` of the stretch before.
struct Stretch {
  double from = 0;
  double to = 0;
  Limit limit;
};

struct SchemeSweep {
  std::vector<SweepPoint> points;  ///< The first parameter varies fastest.
  std::vector<Stretch> stretches;  ///< For a single parameter.
};

/// One result for each subject. Throws InputError unless there are one or two different axes, for
/// too many rows, for a value that no ledger may have, and for an axis that changes nothing.
[[nodiscard]] std::vector<SchemeSweep> sweep(std::span<const Subject> subjects,
                                             const Ledger& ledger, std::span<const SweepAxis> axes);

}  // namespace pqledger::model
