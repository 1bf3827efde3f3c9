#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace pqledger {

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;
using MutableBytes = std::span<std::uint8_t>;

/// All that one verification reads.
struct SignedMessage {
  ByteView public_key;
  ByteView message;
  ByteView context;
  ByteView signature;
};

}  // namespace pqledger
