#pragma once

#include <vector>

#include "io/fields.hpp"
#include "pqledger/costs.hpp"

namespace pqledger::catalogue {

/// The `timings` of a file under data/timings/, in its order and without ratios.
[[nodiscard]] std::vector<Costs> read_published(const Fields& root);

}  // namespace pqledger::catalogue
