#pragma once

#include <vector>

#include "command.hpp"
#include "model/sweep.hpp"

namespace pqledger::cli {

[[nodiscard]] Options sweep_option();

/// None, one or two. Throws InputError, also for a value that the ledger may not have.
[[nodiscard]] std::vector<model::SweepAxis> read_sweeps(const Arguments& arguments,
                                                        const Ledger& ledger);

}  // namespace pqledger::cli
