#pragma once

#include <span>

#include "chain/block.hpp"

/// A block's hash leaves out its own field. Both take a block that has at least its header.
namespace pqledger::chain {

/// SHA3-256 of the header and the transactions.
[[nodiscard]] Hash prototype_hash(ByteView block);

/// SHA-256 of the header and of `ids`, the SHA-256 of each transaction, which cores can share out.
[[nodiscard]] Hash compact_hash(ByteView block, std::span<const Hash> ids);

}  // namespace pqledger::chain
