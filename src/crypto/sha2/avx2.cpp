#include "sha2/kernels.hpp"

#if PQLEDGER_X86_64
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include <immintrin.h>

#include "sha2/rounds.hpp"

namespace pqledger::crypto::sha2 {
namespace {

// The compiler's vector types give both word sizes the operators of the scalar code.
using Vector32 [[gnu::vector_size(32)]] = std::uint32_t;
using Vector64 [[gnu::vector_size(32)]] = std::uint64_t;

template <typename Word>
using Vector = std::conditional_t<sizeof(Word) == 4, Vector32, Vector64>;

template <typename Word>
using Square = std::array<Vector<Word>, kAvx2Lanes<Word>>;

template <typename V>
PQLEDGER_AVX2 V swap_each_word(V x) {
  // Byte i of a word comes from byte (size - 1 - i), which is i with its low bits flipped.
  const __m128i order =
      _mm_xor_si128(_mm_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15),
                    _mm_set1_epi8(sizeof(x[0]) - 1));
  return reinterpret_cast<V>(
      _mm256_shuffle_epi8(reinterpret_cast<__m256i>(x), _mm256_broadcastsi128_si256(order)));
}

PQLEDGER_AVX2 void transpose(Square<std::uint64_t>& rows) {
  const Vector64 even01 = __builtin_shufflevector(rows[0], rows[1], 0, 4, 2, 6);
  const Vector64 odd01 = __builtin_shufflevector(rows[0], rows[1], 1, 5, 3, 7);
  const Vector64 even23 = __builtin_shufflevector(rows[2], rows[3], 0, 4, 2, 6);
  const Vector64 odd23 = __builtin_shufflevector(rows[2], rows[3], 1, 5, 3, 7);
  rows[0] = __builtin_shufflevector(even01, even23, 0, 1, 4, 5);
  rows[1] = __builtin_shufflevector(odd01, odd23, 0, 1, 4, 5);
  rows[2] = __builtin_shufflevector(even01, even23, 2, 3, 6, 7);
  rows[3] = __builtin_shufflevector(odd01, odd23, 2, 3, 6, 7);
}

/// Interleaving the rows in pairs leaves two squares of 64-bit words: one of columns 0, 1, 4 and 5,
/// and one of columns 2, 3, 6 and 7.
PQLEDGER_AVX2 void transpose(Square<std::uint32_t>& rows) {
  Square<std::uint64_t> low;
  Square<std::uint64_t> high;
  for (std::size_t i = 0; i < 4; ++i) {
    const auto upper = reinterpret_cast<__m256i>(rows[2 * i]);
    const auto lower = reinterpret_cast<__m256i>(rows[2 * i + 1]);
    low[i] = reinterpret_cast<Vector64>(_mm256_unpacklo_epi32(upper, lower));
    high[i] = reinterpret_cast<Vector64>(_mm256_unpackhi_epi32(upper, lower));
  }
  transpose(low);
  transpose(high);
  for (std::size_t i = 0; i < 4; ++i) {
    const std::size_t column = i / 2 * 4 + i % 2;
    rows[column] = reinterpret_cast<Vector32>(low[i]);
    rows[column + 2] = reinterpret_cast<Vector32>(high[i]);
  }
}

template <typename Word>
[[gnu::always_inline]] PQLEDGER_AVX2 inline void digest_lanes(
    const typename Sha2<Word>::State& midstate, ByteView tails, std::size_t stride,
    std::span<typename Sha2<Word>::Digest> digests) {
  using V = Vector<Word>;
  constexpr std::size_t kLanes = kAvx2Lanes<Word>;
  std::array<V, 8> state;
  for (std::size_t i = 0; i < 8; ++i) {
    state[i] = V{} + midstate[i];
  }
  Square<Word> square;
  for (std::size_t offset = 0; offset < stride; offset += Sha2<Word>::kBlockBytes) {
    std::array<V, 16> w;
    for (std::size_t first = 0; first < 16; first += kLanes) {
      for (std::size_t lane = 0; lane < kLanes; ++lane) {
        // Spare lanes repeat the last message.
        const std::size_t block = std::min(lane, digests.size() - 1) * stride + offset;
        V row;
        std::memcpy(&row, &tails[block + first * sizeof(Word)], sizeof row);
        square[lane] = swap_each_word(row);
      }
      transpose(square);
      for (std::size_t i = 0; i < kLanes; ++i) {
        w[first + i] = square[i];
      }
    }
    compress_block<Word>(state, w);
  }
  for (std::size_t first = 0; first < 8; first += kLanes) {
    for (std::size_t i = 0; i < kLanes; ++i) {
      square[i] = swap_each_word(state[first + i]);
    }
    transpose(square);
    for (std::size_t lane = 0; lane < digests.size(); ++lane) {
      std::memcpy(&digests[lane][first * sizeof(Word)], &square[lane], sizeof(V));
    }
  }
}

}  // namespace

template <typename Word>
PQLEDGER_AVX2 void digest_lanes_avx2(const typename Sha2<Word>::State& midstate, ByteView tails,
                                     std::size_t stride,
                                     std::span<typename Sha2<Word>::Digest> digests) {
  digest_lanes<Word>(midstate, tails, stride, digests);
}

template <typename Word>
PQLEDGER_AVX512 void digest_lanes_avx512(const typename Sha2<Word>::State& midstate, ByteView tails,
                                         std::size_t stride,
                                         std::span<typename Sha2<Word>::Digest> digests) {
  digest_lanes<Word>(midstate, tails, stride, digests);
}

template void digest_lanes_avx512<std::uint32_t>(const Sha256::State&, ByteView, std::size_t,
                                                 std::span<Sha256::Digest>);
template void digest_lanes_avx512<std::uint64_t>(const Sha512::State&, ByteView, std::size_t,
                                                 std::span<Sha512::Digest>);
template void digest_lanes_avx2<std::uint32_t>(const Sha256::State&, ByteView, std::size_t,
                                               std::span<Sha256::Digest>);
template void digest_lanes_avx2<std::uint64_t>(const Sha512::State&, ByteView, std::size_t,
                                               std::span<Sha512::Digest>);

}  // namespace pqledger::crypto::sha2
#endif
