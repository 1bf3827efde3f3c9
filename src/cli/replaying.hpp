#pragma once

#include <string>
#include <vector>

#include "command.hpp"
#include "study/replaying.hpp"

namespace pqledger::cli {

/// `--receipts` and `--xor-key`.
[[nodiscard]] Options block_options();

/// Replays with those options, and prints the warnings and errors.
[[nodiscard]] study::ReplayResult replay_files(const Arguments& arguments,
                                               std::vector<std::string> paths,
                                               study::AssessChain assess);

}  // namespace pqledger::cli
