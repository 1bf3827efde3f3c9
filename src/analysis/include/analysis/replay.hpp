#pragma once

#include <vector>

#include "blocks/read.hpp"
#include "model/replay.hpp"
#include "pqledger/assessment.hpp"

namespace pqledger::analysis {

/// The blocks of one chain, under the schemes of an assessment and on its ledger.
struct ChainReplay {
  ChainReplay(blocks::Chain of, Assessment on);

  blocks::Chain chain;
  Assessment assessment;
  model::Replay sums;
};

struct Replayed {
  std::vector<ChainReplay> chains;  ///< From the files that were read to their end.
  std::vector<blocks::FileSummary> files;
};

}  // namespace pqledger::analysis
