#pragma once

#include <cstddef>

/// Limits that several readers and experiments share. docs/files.md lists them all.
namespace pqledger {

inline constexpr std::size_t kDeepestNesting = 32;

/// Of one object or table. Keys are found by a linear search.
inline constexpr std::size_t kMostKeys = 1000;

/// The least of `wanted`, the machine's memory and what `ulimit` grants this process.
[[nodiscard]] double usable_memory_bytes(double wanted);

}  // namespace pqledger
