#include <cstddef>
#include <cstdint>

#include "blocks_invariants.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  pqledger::testing::read_and_check({data, size},
                                    {.xor_key = pqledger::blocks::XorKey{1, 2, 3, 4, 5, 6, 7, 8}});
  return 0;
}
