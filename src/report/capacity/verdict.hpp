#pragma once

#include <string>

#include "report/vocabulary.hpp"

namespace pqledger::report {

/// What runs out first, for which schemes, and by what margin.
[[nodiscard]] std::string capacity_verdict(const Assessment& assessment);

}  // namespace pqledger::report
