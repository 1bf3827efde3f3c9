#include <array>
#include <cstddef>
#include <cstdint>

#include "sha2/big_endian.hpp"
#include "sha2/kernels.hpp"
#include "sha2/rounds.hpp"

namespace pqledger::crypto::sha2 {
namespace {

template <typename Word>
[[gnu::always_inline]] inline void compress(typename Sha2<Word>::State& state, ByteView blocks) {
  for (; !blocks.empty(); blocks = blocks.subspan(Sha2<Word>::kBlockBytes)) {
    std::array<Word, 16> w;
    for (std::size_t i = 0; i < 16; ++i) {
      w[i] = load_big_endian<Word>(&blocks[i * sizeof(Word)]);
    }
    compress_block<Word>(state, w);
  }
}

}  // namespace

template <typename Word>
void compress_portable(typename Sha2<Word>::State& state, ByteView blocks) {
  compress<Word>(state, blocks);
}

template void compress_portable<std::uint32_t>(Sha256::State&, ByteView);
template void compress_portable<std::uint64_t>(Sha512::State&, ByteView);

#if PQLEDGER_X86_64
template <typename Word>
PQLEDGER_AVX2 void compress_bmi2(typename Sha2<Word>::State& state, ByteView blocks) {
  compress<Word>(state, blocks);
}

template void compress_bmi2<std::uint32_t>(Sha256::State&, ByteView);
template void compress_bmi2<std::uint64_t>(Sha512::State&, ByteView);
#endif

}  // namespace pqledger::crypto::sha2
