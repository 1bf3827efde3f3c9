#pragma once

#include <string>
#include <vector>

#include "document/document.hpp"
#include "report/advice.hpp"
#include "report/vocabulary.hpp"

namespace pqledger::report {

/// A report's first screen, in words for someone who is no cryptographer.
struct Brief {
  std::string verdict;
  std::vector<document::Highlight> highlights;
  std::vector<document::Topic> topics;
};

/// It speaks of the schemes that the advice shortlists. `left_behind` are the labels of those with
/// which a simulated network does not keep up, although it does today.
[[nodiscard]] Brief brief_of(const Assessment& assessment, const Advice& advice,
                             const std::vector<std::string>& left_behind);

}  // namespace pqledger::report
