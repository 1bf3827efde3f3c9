#pragma once

#include <array>
#include <cstddef>

#include "sha2/constants.hpp"

// The compression function is written once, for a Lane that is one Word or a vector of them. It is
// inlined into each kernel and takes that one's instruction set. Lanes go by reference, as the
// convention for passing a vector by value depends on the instruction set.
namespace pqledger::crypto::sha2 {

template <typename Word, Sigma By, typename Lane>
[[gnu::always_inline]] inline void add_upper_sigma(Lane& sum, const Lane& x) {
  constexpr int kBits = 8 * sizeof(Word);
  sum += (x >> By[0] | x << (kBits - By[0])) ^ (x >> By[1] | x << (kBits - By[1])) ^
         (x >> By[2] | x << (kBits - By[2]));
}

template <typename Word, Sigma By, typename Lane>
[[gnu::always_inline]] inline void add_lower_sigma(Lane& sum, const Lane& x) {
  constexpr int kBits = 8 * sizeof(Word);
  sum += (x >> By[0] | x << (kBits - By[0])) ^ (x >> By[1] | x << (kBits - By[1])) ^ (x >> By[2]);
}

/// FIPS 180-4, sections 6.2.2 and 6.4.2. `w` holds the block on entry, and then the last sixteen
/// words of the schedule.
template <typename Word, typename Lane>
[[gnu::always_inline]] inline void compress_block(std::array<Lane, 8>& state,
                                                  std::array<Lane, 16>& w) {
  using C = Constants<Word>;
  auto [a, b, c, d, e, f, g, h] = state;
  for (std::size_t t = 0; t < C::kRound.size(); t += 16) {
#pragma GCC unroll 16
    for (std::size_t i = 0; i < 16; ++i) {
      if (t != 0) {
        w[i] += w[(i + 9) % 16];
        add_lower_sigma<Word, C::kLowerSigma0>(w[i], w[(i + 1) % 16]);
        add_lower_sigma<Word, C::kLowerSigma1>(w[i], w[(i + 14) % 16]);
      }
      const Lane choice = g ^ (e & (f ^ g));
      const Lane majority = b ^ ((a ^ b) & (b ^ c));
      Lane t1 = h + C::kRound[t + i] + w[i] + choice;
      add_upper_sigma<Word, C::kUpperSigma1>(t1, e);
      Lane t2 = majority;
      add_upper_sigma<Word, C::kUpperSigma0>(t2, a);
      h = g;
      g = f;
      f = e;
      e = d + t1;
      d = c;
      c = b;
      b = a;
      a = t1 + t2;
    }
  }
  const std::array<Lane, 8> worked{a, b, c, d, e, f, g, h};
  for (std::size_t i = 0; i < 8; ++i) {
    state[i] += worked[i];
  }
}

}  // namespace pqledger::crypto::sha2
