#pragma once

#include <cstddef>
#include <span>

#include "pqledger/bytes.hpp"
#include "sha2/sha2.hpp"
#include "target.hpp"

// The compression functions of FIPS 180-4, sections 6.2.2 and 6.4.2. Every kernel takes any bytes,
// at any alignment, in whole blocks.
namespace pqledger::crypto::sha2 {

template <typename Word>
void compress_portable(typename Sha2<Word>::State& state, ByteView blocks);

#if PQLEDGER_X86_64
/// The portable code, compiled with the three-operand rotation of BMI2.
template <typename Word>
PQLEDGER_AVX2 void compress_bmi2(typename Sha2<Word>::State& state, ByteView blocks);

PQLEDGER_SHA_NI void compress_sha_ni(Sha256::State& state, ByteView blocks);

/// Sha2::digest_each for tails of `stride` bytes, two at a time.
PQLEDGER_SHA_NI void digest_each_sha_ni(const Sha256::State& midstate, ByteView tails,
                                        std::size_t stride, std::span<Sha256::Digest> digests);

template <typename Word>
inline constexpr std::size_t kAvx2Lanes = 32 / sizeof(Word);

/// Sha2::digest_each for 1 to kAvx2Lanes tails of `stride` bytes, all at once.
template <typename Word>
PQLEDGER_AVX2 void digest_lanes_avx2(const typename Sha2<Word>::State& midstate, ByteView tails,
                                     std::size_t stride,
                                     std::span<typename Sha2<Word>::Digest> digests);

/// The same code and lanes, compiled with the rotations and three-way logic of AVX-512.
template <typename Word>
PQLEDGER_AVX512 void digest_lanes_avx512(const typename Sha2<Word>::State& midstate, ByteView tails,
                                         std::size_t stride,
                                         std::span<typename Sha2<Word>::Digest> digests);
#endif

}  // namespace pqledger::crypto::sha2
