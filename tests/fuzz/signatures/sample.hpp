#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "base/random.hpp"
#include "pqledger/bytes.hpp"

namespace pqledger::testing {

/// The input of one verification.
struct Sample {
  Bytes public_key;
  Bytes message;
  Bytes context;
  Bytes signature;
  std::string_view origin;      ///< How it was made or last changed.
  std::optional<bool> verdict;  ///< The specification's, where the way it was made settles that.

  [[nodiscard]] SignedMessage view() const { return {public_key, message, context, signature}; }
};

/// What a family's encodings allow beyond blind changes. Random damage to a signature breaks its
/// hash, and so hides a missing check. These samples are valid except for the one thing in
/// question.
class Edges {
 public:
  virtual ~Edges() = default;

  /// A sample on or just past a bound, made under a weak key that needs no signer.
  [[nodiscard]] virtual Sample craft(Rng& rng) = 0;

  /// Changes one field. Where it can, it writes the same value in a forbidden way.
  virtual void recode(Sample& sample, Rng& rng) const = 0;
};

/// A place below `size`, which is near one of the ends half of the time.
inline std::size_t some_place(Rng& rng, std::size_t size) {
  const std::size_t near = rng.below(size < 8 ? size : 8);
  switch (rng.below(4)) {
    case 0:
      return near;
    case 1:
      return size - 1 - near;
    default:
      return rng.below(size);
  }
}

inline std::uint8_t nonzero_byte(Rng& rng) { return static_cast<std::uint8_t>(1 + rng.below(255)); }

}  // namespace pqledger::testing
