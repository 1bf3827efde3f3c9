#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "ml_dsa/field.hpp"

// Which factor each butterfly of a transform takes.

namespace pqledger::crypto::ml_dsa {

enum class Direction { forward, inverse };

/// The place in kZetas for the butterfly at coefficient j of the layer `len`.
constexpr std::size_t zeta_index(Direction direction, std::size_t len, std::size_t j) {
  const std::size_t groups = kN / (2 * len);
  const std::size_t group = j / (2 * len);
  return direction == Direction::forward ? groups + group : 2 * groups - 1 - group;
}

constexpr const Factor& zeta_at(Direction direction, std::size_t len, std::size_t j) {
  return kZetas[zeta_index(direction, len, j)];
}

/// The factors of the inverse's last layer, which include the final scaling.
inline constexpr Factor kScale = make_factor(kInverseScale);
inline constexpr Factor kScaledZeta = make_factor(kInverseScale * non_negative(kZetas[1].value));

/// A factor for each element of a vector.
template <std::size_t Lanes>
struct alignas(4 * Lanes) LaneFactors {
  /// In increasing order of i.
  constexpr void set(std::size_t i, Factor factor) {
    values[i] = factor.value;
    quotients[i] = factor.quotient;
    odd_quotients[i / 2 * 2] = factor.quotient;
  }

  std::array<std::int32_t, Lanes> values;
  std::array<std::int32_t, Lanes> quotients;
  std::array<std::int32_t, Lanes> odd_quotients;  ///< Moved down to the even places.
};

}  // namespace pqledger::crypto::ml_dsa
