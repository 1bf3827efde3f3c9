#pragma once

#include <string>
#include <vector>

#include "base/tree.hpp"
#include "network/campaign.hpp"

namespace pqledger::network {

[[nodiscard]] Tree describe(const Campaign& campaign);

/// Gives a campaign with the same description. Throws InputError naming `file`.
[[nodiscard]] Campaign read_description(const Tree& description, const std::string& file);

/// The innermost key at which two descriptions first differ; empty if they do not.
[[nodiscard]] std::string first_difference(const Tree& one, const Tree& other);

struct ShardFile {
  Shard shard;
  std::string fingerprint;
  Tree description;
  std::vector<RunResult> runs;
};

/// Checks the fingerprint and the checksum. Throws InputError naming `path`.
[[nodiscard]] ShardFile read_shard(const std::string& path);

}  // namespace pqledger::network
