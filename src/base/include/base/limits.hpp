#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

/// Limits that several readers and experiments share. docs/files.md lists them all.
namespace pqledger {

inline constexpr std::size_t kDeepestNesting = 32;

/// Of one object or table. Keys are found by a linear search.
inline constexpr std::size_t kMostKeys = 1000;

/// Blocks, run files and vectors shrink by less than 20 times. Bitcoin Core pads its newest
/// block file with up to 16 MiB of zeros, which must pass.
[[nodiscard]] constexpr bool expands_too_far(std::uint64_t packed, std::uint64_t unpacked) {
  return unpacked > 20'000'000 && unpacked / 100 > packed;
}

inline constexpr std::string_view kExpandsTooFar =
    "the gzip data expands more than the 100 times allowed; if that is right, unpack it first";

/// The least of `wanted`, the machine's memory and what `ulimit` grants this process.
[[nodiscard]] double usable_memory_bytes(double wanted);

}  // namespace pqledger
