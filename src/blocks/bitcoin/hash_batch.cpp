#include "bitcoin/hash_batch.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

#ifdef __x86_64__
#include <cpuid.h>
#include <immintrin.h>
#endif

namespace pqledger::blocks::bitcoin {
namespace {

constexpr std::size_t kShaBlockBytes = 64;
constexpr std::size_t kBatchBytes = 1U << 15U;  // Stays in the cache.

#ifdef __x86_64__

/// FIPS 180-4, 4.2.2 and 5.3.3: the first 32 bits of the fractions of the primes' roots.
template <std::size_t Count>
constexpr std::array<std::uint32_t, Count> root_fractions(unsigned degree) {
  std::array<std::uint32_t, Count> fractions{};
  std::size_t found = 0;
  for (unsigned number = 2; found < Count; ++number) {
    unsigned factor = 2;
    while (number % factor != 0) {
      ++factor;
    }
    if (factor < number) {
      continue;
    }
    __uint128_t root = 0;  // Times 2^32; below 2^35, so its cube fits.
    for (std::uint64_t bit = 1ULL << 34U; bit > 0; bit /= 2) {
      const __uint128_t trial = root + bit;
      if (trial * trial * (degree == 3 ? trial : 1) <= __uint128_t{number} << (32 * degree)) {
        root = trial;
      }
    }
    fractions[found++] = static_cast<std::uint32_t>(root);
  }
  return fractions;
}

constexpr auto kRoundConstants = root_fractions<64>(3);
constexpr auto kInitialHash = root_fractions<8>(2);
static_assert(kRoundConstants[63] == 0xC67178F2 && kInitialHash[0] == 0x6A09E667);

bool has_sha_instructions() {
  static const bool present = [] {
    unsigned a = 0;
    unsigned b = 0;
    unsigned c = 0;
    unsigned d = 0;
    return __get_cpuid_count(7, 0, &a, &b, &c, &d) != 0 && (b & unsigned{bit_SHA}) != 0;
  }();
  return present;
}

#define PQLEDGER_SHA_KERNEL [[gnu::target("sha,ssse3")]]

/// The working variables as the instructions hold them, from the highest word down.
struct ShaState {
  __m128i abef;
  __m128i cdgh;
};

/// Sixteen words of the message schedule, the oldest first.
struct ShaSchedule {
  __m128i w0, w4, w8, w12;
};

/// One message on its way; idle if no bytes are left.
struct ShaLane {
  ShaState state{};
  ByteView rest;
  Digest* digest = nullptr;
  bool is_second_hash = false;
};

__m128i load_words(const void* from) { return _mm_loadu_si128(static_cast<const __m128i*>(from)); }

PQLEDGER_SHA_KERNEL inline __m128i swap_bytes(__m128i words) {
  return _mm_shuffle_epi8(words, _mm_set_epi64x(0x0C0D0E0F08090A0B, 0x0405060700010203));
}

PQLEDGER_SHA_KERNEL inline ShaSchedule load_schedule(const std::uint8_t* block) {
  return {swap_bytes(load_words(block)), swap_bytes(load_words(block + 16)),
          swap_bytes(load_words(block + 32)), swap_bytes(load_words(block + 48))};
}

/// FIPS 180-4, 6.2.2, steps 1 and 3, for four values of t.
PQLEDGER_SHA_KERNEL inline void four_rounds(ShaState& state, ShaSchedule& w, __m128i constants) {
  const __m128i sums = _mm_add_epi32(w.w0, constants);
  state.cdgh = _mm_sha256rnds2_epu32(state.cdgh, state.abef, sums);
  state.abef = _mm_sha256rnds2_epu32(state.abef, state.cdgh, _mm_unpackhi_epi64(sums, sums));
  const __m128i partial =
      _mm_add_epi32(_mm_sha256msg1_epu32(w.w0, w.w4), _mm_alignr_epi8(w.w12, w.w8, 4));
  w = {w.w4, w.w8, w.w12, _mm_sha256msg2_epu32(partial, w.w12)};
}

ShaState sum_of(ShaState x, ShaState y) {
  return {_mm_add_epi32(x.abef, y.abef), _mm_add_epi32(x.cdgh, y.cdgh)};
}

/// Takes both lanes on until one ends.
PQLEDGER_SHA_KERNEL void compress_pair(ShaLane& left, ShaLane& right) {
  const std::size_t size = std::min(left.rest.size(), right.rest.size());
  for (std::size_t at = 0; at < size; at += kShaBlockBytes) {
    ShaState x = left.state;
    ShaState y = right.state;
    ShaSchedule v = load_schedule(&left.rest[at]);
    ShaSchedule w = load_schedule(&right.rest[at]);
#pragma GCC unroll 16
    for (std::size_t t = 0; t < 64; t += 4) {
      const __m128i constants = load_words(&kRoundConstants[t]);
      four_rounds(x, v, constants);
      four_rounds(y, w, constants);
    }
    left.state = sum_of(left.state, x);
    right.state = sum_of(right.state, y);
  }
  left.rest = left.rest.subspan(size);
  right.rest = right.rest.subspan(size);
}

ShaState initial_state() {
  const auto h = [](std::size_t i) { return static_cast<int>(kInitialHash[i]); };
  return {_mm_set_epi32(h(0), h(1), h(4), h(5)), _mm_set_epi32(h(2), h(3), h(6), h(7))};
}

PQLEDGER_SHA_KERNEL inline void store_digest(ShaState state, std::uint8_t* digest) {
  const __m128i reverse = _mm_set_epi64x(0x0001020304050607, 0x08090A0B0C0D0E0F);
  const __m128i abcd = _mm_shuffle_epi8(_mm_unpackhi_epi64(state.cdgh, state.abef), reverse);
  const __m128i efgh = _mm_shuffle_epi8(_mm_unpacklo_epi64(state.cdgh, state.abef), reverse);
  std::memcpy(digest, &abcd, 16);
  std::memcpy(digest + 16, &efgh, 16);
}

/// If the lane has come to an end, starts its second hash in `second`, or gives the result.
PQLEDGER_SHA_KERNEL inline void end_hash(ShaLane& lane, MutableBytes second) {
  if (!lane.rest.empty()) {
    return;
  }
  store_digest(lane.state, lane.is_second_hash ? lane.digest->data() : second.data());
  if (!lane.is_second_hash) {
    lane = {initial_state(), second, lane.digest, true};
  }
}

/// The double SHA-256 of each padded message.
PQLEDGER_SHA_KERNEL void hash_in_pairs(ByteView padded, std::span<const std::size_t> ends,
                                       std::span<Digest> digests) {
  // For each lane, room for a digest and then the padding of 256 bits.
  std::array<std::array<std::uint8_t, kShaBlockBytes>, 2> seconds{};
  for (auto& second : seconds) {
    second[32] = 0x80;
    second[62] = 1;
  }
  std::array<ShaLane, 2> lanes;
  std::size_t next = 0;
  while (true) {
    for (ShaLane& lane : lanes) {
      if (lane.rest.empty() && next < ends.size()) {
        const std::size_t begin = next == 0 ? 0 : ends[next - 1];
        lane = {initial_state(), padded.subspan(begin, ends[next] - begin), &digests[next]};
        ++next;
      }
    }
    auto& [left, right] = lanes;
    if (left.rest.empty() && right.rest.empty()) {
      return;
    }
    // The last message runs beside a copy of itself.
    if (left.rest.empty()) {
      left = right;
    } else if (right.rest.empty()) {
      right = left;
    }
    compress_pair(left, right);
    end_hash(left, seconds[0]);
    end_hash(right, seconds[1]);
  }
}

#undef PQLEDGER_SHA_KERNEL

#else

bool has_sha_instructions() { return false; }

#endif

}  // namespace

HashBatch::HashBatch(bool paired) : paired_(paired && has_sha_instructions()) {}

void HashBatch::add(std::initializer_list<ByteView> parts) {
  if (paired_) {
    stage(parts);
    if (ends_.back() >= kBatchBytes) {
      flush();
    }
    return;
  }
  for (const ByteView part : parts) {
    single_.add(part);
  }
  digests_.push_back(single_.finish_twice());
}

void HashBatch::finish(std::vector<Digest>& digests) {
  flush();
  digests.swap(digests_);
  digests_.clear();
}

/// FIPS 180-4, 5.1.1.
void HashBatch::stage(std::initializer_list<ByteView> parts) {
  std::size_t size = 0;
  for (const ByteView part : parts) {
    size += part.size();
  }
  const std::size_t begin = ends_.empty() ? 0 : ends_.back();
  const std::size_t end = begin + ((size + 8) / kShaBlockBytes + 1) * kShaBlockBytes;
  ends_.push_back(end);
  if (staged_.size() < end + kShaBlockBytes) {
    staged_.resize(end + kShaBlockBytes);
  }
  std::uint8_t* out = &staged_[begin];
  for (const ByteView part : parts) {
    out = std::copy_n(part.data(), part.size(), out);  // GCC 12 runs ranges::copy bytewise.
  }
  *out = 0x80;
  std::memset(out + 1, 0, kShaBlockBytes);  // A fixed size is quicker; there is spare room.
  std::uint8_t* const length = &staged_[end - 8];
#pragma GCC unroll 8
  for (std::size_t i = 0; i < 8; ++i) {
    length[i] = static_cast<std::uint8_t>(std::uint64_t{size} * 8 >> (56 - 8 * i));
  }
}

void HashBatch::flush() {
#ifdef __x86_64__
  digests_.resize(digests_.size() + ends_.size());
  hash_in_pairs(staged_, ends_, std::span(digests_).last(ends_.size()));
  ends_.clear();
#endif
}

}  // namespace pqledger::blocks::bitcoin
