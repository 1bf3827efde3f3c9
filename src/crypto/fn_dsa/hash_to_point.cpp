#include "fn_dsa/hash_to_point.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "fn_dsa/kernels.hpp"

namespace pqledger::crypto::fn_dsa {

bool PointSponge::consume(StateView block) {
  std::array<std::uint8_t, kShake256Rate> bytes;
  for (std::size_t i = 0; i < bytes.size() / 8; ++i) {
    std::memcpy(&bytes[8 * i], &block[i], 8);
  }
  const Kernels& kernels = kernels_for(backend_);
  const Values rest = Values(c_).subspan(filled_);
  std::array<std::int16_t, kShake256Rate / 2> kept;
  if (rest.size() >= kept.size()) {
    filled_ += kernels.keep_uniform(bytes, rest);
  } else {
    const std::size_t count = std::min(kernels.keep_uniform(bytes, kept), rest.size());
    std::copy_n(kept.begin(), count, rest.begin());
    filled_ += count;
  }
  return filled_ < c_.size();
}

Poly hash_to_point(ByteView nonce, ByteView message, std::size_t n, Backend backend) {
  const std::array input{nonce, message};
  PointSponge sponge(input, n, backend);
  run_sponge(sponge, backend);
  return sponge.point();
}

}  // namespace pqledger::crypto::fn_dsa
