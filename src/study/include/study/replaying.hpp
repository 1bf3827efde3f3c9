#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "analysis/replay.hpp"

namespace pqledger::study {

/// Gives the schemes and the ledger for a chain's blocks, from the name of that chain's profile.
using AssessChain = std::function<analysis::Assessment(const std::string& profile)>;

struct ReplayRequest {
  std::vector<std::string> paths;  ///< Files, folders or `-`.
  std::vector<std::string> receipts;
  std::optional<blocks::XorKey> xor_key;
  AssessChain assess;  ///< Called once for each chain that is met.
};

struct ReplayResult {
  analysis::Replayed replayed;      ///< It has no chain if no file could be read.
  std::vector<std::string> errors;  ///< A file that fails is left out whole.
  std::vector<std::string> warnings;
  bool has_blk_file = false;  ///< Only those can be masked.
};

[[nodiscard]] ReplayResult replay(const ReplayRequest& request);

}  // namespace pqledger::study
