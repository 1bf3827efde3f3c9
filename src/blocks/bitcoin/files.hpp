#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "formats.hpp"

/// The files that hold serialized Bitcoin blocks. Each reader goes to the end of its source.
namespace pqledger::blocks::bitcoin {

/// Enough of a file's start for the tests below.
inline constexpr std::size_t kTellingBytes = 256;

/// Whether `start`, unmasked, has a known network's magic, or any magic and then a block.
[[nodiscard]] bool starts_like_blk(ByteView start, const XorKey& key);

/// The key under which `start` would be a blk file, if there is one.
[[nodiscard]] std::optional<XorKey> apparent_key(ByteView start);

[[nodiscard]] bool starts_like_hex(std::string_view start);

void read_raw(Reading& reading);
void read_blk(Reading& reading, const XorKey& key);
void read_hex(Reading& reading);

}  // namespace pqledger::blocks::bitcoin
