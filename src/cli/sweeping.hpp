#pragma once

#include <vector>

#include "command.hpp"
#include "model/sweep.hpp"

namespace pqledger::cli {

/// `given` is a list, or a range that has `steps` values unless it says otherwise. Throws
/// InputError.
[[nodiscard]] model::SweepAxis parse_axis(const model::Parameter& parameter,
                                          const std::string& given, std::size_t steps);

[[nodiscard]] Options sweep_option();

/// None, one or two. Throws InputError, also for a value that the ledger may not have.
[[nodiscard]] std::vector<model::SweepAxis> read_sweeps(const Arguments& arguments,
                                                        const Ledger& ledger);

}  // namespace pqledger::cli
