#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

#include "blocks/read.hpp"

namespace pqledger::testing {

/// Reads any bytes, and throws std::logic_error if the outcome breaks a promise of the readers.
inline blocks::FileSummary read_and_check(ByteView bytes, const blocks::ReadOptions& options = {}) {
  const auto require = [](bool holds, const char* promise) {
    if (!holds) {
      throw std::logic_error(std::string("broken: ") + promise);
    }
  };
  std::int64_t delivered = 0;
  auto summary = blocks::read_memory("input", bytes, options, [&](const blocks::Block& block) {
    delivered += block.is_new_block ? 1 : 0;
    for (const blocks::Transaction& each : block.transactions) {
      require(!each.kind.empty(), "a transaction has a kind");
      require(0 <= each.witness_bytes && each.witness_bytes <= each.bytes, "the witness is a part");
      require(0 <= each.kept_witness_bytes && each.kept_witness_bytes <= each.kept_bytes,
              "the kept witness is a part");
      require(0 <= each.exposed_value && each.exposed_value <= each.output_value,
              "the exposed value is a part");
      if (block.chain == blocks::Chain::bitcoin) {
        require(each.credentials.keys >= each.credentials.signatures, "a key for each signature");
        require(each.kept_bytes - each.kept_witness_bytes <= each.bytes - each.witness_bytes,
                "only the witness grows");
      }
    }
  });
  require(summary.blocks == delivered, "the summary counts what was delivered");
  if (summary.error.empty()) {
    require(summary.counts.find("chain") != nullptr, "a sound file has a chain");
  } else {
    require(summary.error.starts_with("input") && summary.error_offset.has_value(),
            "an error names the file and the offset");
  }
  return summary;
}

}  // namespace pqledger::testing
