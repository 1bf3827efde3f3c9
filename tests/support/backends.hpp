#pragma once

#include <vector>

#include "crypto/backend.hpp"

namespace pqledger::testing {

/// Back ends that together reach every kernel that this CPU can run: the portable one, each
/// extension without the SHA extensions, which would hide its SHA-256, then those, and the best.
inline std::vector<crypto::Backend> usable_backends() {
  const auto best = crypto::Backend::best();
  std::vector<crypto::Backend> all{{}};
  if (best.avx2) {
    all.push_back({.avx2 = true});
  }
  if (best.avx512) {
    all.push_back({.avx2 = true, .avx512 = true});
  }
  if (best.sha_ni) {
    all.push_back({.sha_ni = true});
  }
  if (best.avx2 && best.sha_ni) {
    all.push_back(best);
  }
  return all;
}

}  // namespace pqledger::testing
