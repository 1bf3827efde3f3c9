#pragma once

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

#include "crypto/threshold_raccoon.hpp"

namespace pqledger::crypto::raccoon {

inline Dealing test_dealing(std::size_t threshold, std::size_t parties,
                            Backend backend = Backend::best()) {
  Seed seed;
  std::iota(seed.begin(), seed.end(), std::uint8_t{0});
  return deal(threshold, parties, seed, backend);
}

/// One signing of "abc", with what was sent open to change between the rounds.
struct Ceremony {
  Ceremony(const Dealing& dealing, std::vector<std::size_t> parties,
           Backend backend = Backend::best())
      : key(dealing.public_key, backend),
        request{.signers = std::move(parties), .message = {'a', 'b', 'c'}} {
    request.id.fill(7);
    for (const std::size_t party : request.signers) {
      signers.emplace_back(key, dealing.shares.at(party));
    }
  }

  Ceremony& commit() {
    for (std::size_t seat = 0; seat < signers.size(); ++seat) {
      const Seed randomness{static_cast<std::uint8_t>(request.signers[seat])};
      first.push_back(signers[seat].round1(request, randomness));
    }
    return *this;
  }

  Ceremony& open() {
    for (Signer& signer : signers) {
      second.push_back(signer.round2(request.id, first));
    }
    return *this;
  }

  Ceremony& respond() {
    for (Signer& signer : signers) {
      third.push_back(signer.round3(request.id, second));
    }
    return *this;
  }

  [[nodiscard]] Bytes signature() const { return combine(key, request, first, second, third); }

  [[nodiscard]] Bytes sign() { return commit().open().respond().signature(); }

  PreparedKey key;
  Request request;
  std::vector<Signer> signers;
  std::vector<Bytes> first;
  std::vector<Bytes> second;
  std::vector<Bytes> third;
};

}  // namespace pqledger::crypto::raccoon
