#pragma once

#include <cstdint>

#include "bitcoin/wire.hpp"
#include "blocks/record.hpp"

/// Finds signatures and keys by their shape, and what stays without them (docs/blocks.md).
namespace pqledger::blocks::bitcoin {

struct SpendCounts {
  std::int64_t ecdsa_signatures = 0;
  std::int64_t schnorr_signatures = 0;
  std::int64_t key_path_inputs = 0;
  std::int64_t script_path_inputs = 0;
};

/// The record of a transaction. Adds to `counts`.
[[nodiscard]] Transaction describe(const WireTransaction& wire, SpendCounts& counts);

}  // namespace pqledger::blocks::bitcoin
