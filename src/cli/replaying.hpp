#pragma once

#include <functional>
#include <span>
#include <string>

#include "command.hpp"
#include "report/replay.hpp"

/// Reading real blocks and repricing them, for `replay` and for a study.
namespace pqledger::cli {

/// `--receipts` and `--xor-key`.
[[nodiscard]] Options block_options();

/// Gives the schemes and the ledger for a chain's blocks, from the name of that chain's profile.
using AssessChain = std::function<analysis::Assessment(const std::string& profile)>;

struct ReplayRun {
  report::Replayed replayed;  ///< It has no chain if no file could be read.
  bool failed = false;        ///< An error has been printed.
};

/// Reads files, folders or `-`, and calls `assess` once for each chain that it meets. A file that
/// fails has its error printed and is left out whole. Throws InputError for a bad option.
[[nodiscard]] ReplayRun replay_files(const Arguments& arguments, std::span<const std::string> paths,
                                     const AssessChain& assess);

}  // namespace pqledger::cli
