#include "sample.hpp"

namespace pqledger::measure {

Sample sample_of_blocks(const Recording& recording,
                        const std::function<bool(std::size_t, std::size_t)>& keeps) {
  const std::vector<Round>& rounds = recording.rounds;
  const bool by_round = is_interleaved(recording.header.plan.protocol);
  Sample sample;
  for (std::size_t i = 0; i < rounds.size(); ++i) {
    for (std::size_t j = 0; j < rounds[i].blocks.size(); ++j) {
      if (!keeps(i, j)) {
        continue;
      }
      const std::size_t last = sample.parts.empty() ? i : sample.parts.back().round;
      if (sample.parts.empty() || (by_round ? last != i : rounds[last].run != rounds[i].run)) {
        ++sample.clusters;
      }
      sample.parts.push_back({.round = i,
                              .block = j,
                              .count = rounds[i].blocks[j].ns.size(),
                              .cluster = sample.clusters - 1});
    }
  }
  return sample;
}

}  // namespace pqledger::measure
