#pragma once

#include <vector>

#include "blocks/read.hpp"
#include "document/document.hpp"
#include "model/replay.hpp"
#include "report/vocabulary.hpp"

namespace pqledger::report {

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

/// There must be a chain, here and below.
[[nodiscard]] document::Document replay_document(const Replayed& replayed);

/// For a study's report. Its keys start with "replay".
[[nodiscard]] document::Section replay_section(const Replayed& replayed);

}  // namespace pqledger::report
