#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "crypto/ml_dsa/standard.hpp"
#include "fuzz/signatures/sample.hpp"
#include "ml_dsa/params.hpp"

namespace pqledger::testing {

/// Under a key with t1 = 0 the verifier's w' is A z, so any z and hint have a c~ that fits. Here z
/// has one nonzero coefficient, which makes A z a shifted multiple of a column of A.
class MlDsaEdgeMaker final : public Edges {
 public:
  explicit MlDsaEdgeMaker(const crypto::ml_dsa::Params& params) : p_(params) {}

  [[nodiscard]] Sample craft(Rng& rng) override {
    if (crafted_++ % 64 == 0) {
      choose_key(rng);
    }
    const std::int32_t bound = p_.gamma1 - p_.beta();
    const std::array sizes{bound - 1, bound - 1, bound, p_.gamma1 - 1};
    const std::int32_t size = sizes[rng.below(sizes.size())];
    const std::int32_t value = rng.below(2) == 0 ? size : -size;
    const std::size_t place = some_place(rng, 256);
    const std::vector<Bytes> ones = choose_hint(rng);

    Sample sample{.public_key = key_, .message = rng.bytes(32)};
    sample.origin = "z near its bound";
    sample.verdict = size < bound;
    sample.signature = commitment(sample.message, value, place, ones);
    for (std::size_t s = 0; s < p_.l; ++s) {
      fips204::Coefficients z{};
      z[place] = s == column_index_ ? value : 0;
      fips204::bit_pack(sample.signature, z, p_.z_bits(), p_.gamma1);
    }
    // Algorithm 20.
    Bytes places;
    Bytes counts;
    for (const Bytes& row : ones) {
      places.insert(places.end(), row.begin(), row.end());
      counts.push_back(static_cast<std::uint8_t>(places.size()));
    }
    places.resize(p_.omega);
    places.insert(places.end(), counts.begin(), counts.end());
    sample.signature.insert(sample.signature.end(), places.begin(), places.end());
    return sample;
  }

  /// The ways to break Algorithm 21. A hint has one encoding, so any change is invalid.
  void recode(Sample& sample, Rng& rng) const override {
    const MutableBytes hint = MutableBytes(sample.signature).last(p_.omega + p_.k);
    const MutableBytes places = hint.first(p_.omega);
    const MutableBytes counts = hint.last(p_.k);
    const std::size_t used = counts.back();
    const std::uint64_t choice = rng.below(4);
    if (choice == 0 && used < p_.omega) {
      sample.origin = "hint padding";
      places[used + some_place(rng, p_.omega - used)] = nonzero_byte(rng);
    } else if (choice == 1 && used >= 2) {
      sample.origin = "hint order";
      const std::size_t i = some_place(rng, used - 1);
      if (places[i] == places[i + 1]) {
        return;
      }
      std::swap(places[i], places[i + 1]);
    } else if (choice == 2 && used >= 1 && used < p_.omega) {
      sample.origin = "hint repeated";
      const std::size_t i = some_place(rng, used);
      std::shift_right(places.subspan(i).begin(), places.end(), 1);
      for (std::uint8_t& count : counts) {
        count = static_cast<std::uint8_t>(count + (count > i ? 1 : 0));
      }
    } else {
      sample.origin = "hint count";
      std::uint8_t& count = counts[rng.below(p_.k)];
      const std::array<std::size_t, 5> wrong{count - 1U, count + 1U, p_.omega + 1, 255,
                                             count == 0 ? p_.omega : 0};
      count = static_cast<std::uint8_t>(wrong[rng.below(wrong.size())]);
    }
    sample.verdict = false;
  }

 private:
  void choose_key(Rng& rng) {
    key_ = rng.bytes(32);
    column_index_ = rng.below(p_.l);
    column_.clear();
    for (std::size_t r = 0; r < p_.k; ++r) {
      column_.push_back(fips204::inverse_ntt(fips204::matrix_entry(key_, r, column_index_)));
    }
    key_.resize(p_.public_key_bytes());
  }

  /// For each row, the places of its ones, in order: none, as many as allowed, or any number.
  [[nodiscard]] std::vector<Bytes> choose_hint(Rng& rng) const {
    std::vector<Bytes> ones(p_.k);
    const std::size_t rows = 1 + rng.below(p_.k);
    const std::size_t first = rng.below(p_.k);
    for (std::size_t left = some_place(rng, p_.omega + 1); left > 0;) {
      Bytes& row = ones[(first + rng.below(rows)) % p_.k];
      const auto place = static_cast<std::uint8_t>(some_place(rng, 256));
      if (!std::ranges::binary_search(row, place)) {
        row.insert(std::ranges::lower_bound(row, place), place);
        --left;
      }
    }
    return ones;
  }

  /// Algorithm 8, lines 6 to 12, for an empty context.
  [[nodiscard]] Bytes commitment(ByteView message, std::int64_t value, std::size_t place,
                                 const std::vector<Bytes>& ones) const {
    Bytes prefixed = fips204::h(key_, 64);
    prefixed.resize(66);
    prefixed.insert(prefixed.end(), message.begin(), message.end());
    Bytes transcript = fips204::h(prefixed, 64);
    for (std::size_t r = 0; r < p_.k; ++r) {
      fips204::Coefficients w1{};
      for (std::size_t i = 0; i < 256; ++i) {
        const std::int64_t w = (i < place ? -value : value) * column_[r][(i + 256 - place) % 256];
        const bool hint = std::ranges::binary_search(ones[r], static_cast<std::uint8_t>(i));
        w1[i] = fips204::use_hint(hint, fips204::mod(w), p_.gamma2);
      }
      fips204::simple_bit_pack(transcript, w1, p_.w1_bits());
    }
    return fips204::h(transcript, p_.commitment_bytes());
  }

  crypto::ml_dsa::Params p_;
  std::size_t crafted_ = 0;
  Bytes key_;
  std::size_t column_index_ = 0;
  std::vector<fips204::Coefficients> column_;
};

}  // namespace pqledger::testing
