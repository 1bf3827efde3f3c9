#pragma once

#include <vector>

#include "crypto/backend.hpp"

namespace pqledger::testing {

/// Every combination of kernels that this CPU can run, the portable one first.
inline std::vector<crypto::Backend> usable_backends() {
  const auto best = crypto::Backend::best();
  std::vector<crypto::Backend> all{{}};
  if (best.avx2) {
    all.push_back({.avx2 = true});
  }
  if (best.avx512) {
    all.push_back({.avx2 = true, .sha_ni = best.sha_ni});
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
