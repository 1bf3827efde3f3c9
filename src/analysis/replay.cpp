#include "analysis/replay.hpp"

#include <algorithm>
#include <utility>

namespace pqledger::analysis {
namespace {

std::vector<Scheme> schemes_in(const Assessment& assessment) {
  std::vector<Scheme> schemes(assessment.rows.size());
  std::ranges::transform(assessment.rows, schemes.begin(),
                         [](const Row& row) { return row.costs.scheme; });
  return schemes;
}

}  // namespace

ChainReplay::ChainReplay(blocks::Chain of, Assessment on)
    : chain(of),
      assessment(std::move(on)),
      sums(schemes_in(assessment), assessment.baseline, assessment.ledger) {}

}  // namespace pqledger::analysis
