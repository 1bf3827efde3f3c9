#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "measure/recording.hpp"

namespace pqledger::measure {

/// A neighbour stays for many rounds, so one process sees about this many states of the host.
inline constexpr std::size_t kStatesInAProcess = 4;

/// Consecutive calls of one block.
struct Part {
  std::size_t round = 0;  ///< An index into the recording's rounds.
  std::size_t block = 0;  ///< Into that round's blocks.
  std::size_t first = 0;
  std::size_t count = 0;
  double share = 1;  ///< Of the block's windows.
  double scale = 1;  ///< Takes its times to the clock speed that the figures refer to.
  std::size_t cluster = 0;
};

/// The calls that figures are made from, in the order measured.
struct Sample {
  Conditions conditions = Conditions::observed;
  std::vector<Part> parts;
  std::size_t clusters = 0;  ///< The units of the bootstrap.
  double clock_error = 0;    ///< As in Quietness, like the next.
  std::optional<double> probe_ns;
  /// A series with fewer gets no figure from it.
  std::size_t fewest_blocks = 1;
  std::size_t fewest_clusters = 1;
};

/// Whole blocks, by the indices of their round and of themselves. A cluster is one state of the
/// machine, which all schemes saw: a round or, without interleaving, a run.
[[nodiscard]] Sample sample_of_blocks(const Recording& recording,
                                      const std::function<bool(std::size_t, std::size_t)>& keeps);

}  // namespace pqledger::measure
