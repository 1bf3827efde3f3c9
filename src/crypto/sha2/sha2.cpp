#include "sha2/sha2.hpp"

#include <algorithm>
#include <cassert>

#include "sha2/big_endian.hpp"
#include "sha2/constants.hpp"
#include "sha2/kernels.hpp"

namespace pqledger::crypto {
namespace {

template <typename Word>
void compress(typename Sha2<Word>::State& state, ByteView blocks,
              [[maybe_unused]] Backend backend) {
#if PQLEDGER_X86_64
  if constexpr (sizeof(Word) == 4) {
    if (backend.sha_ni) {
      sha2::compress_sha_ni(state, blocks);
      return;
    }
  }
  if (backend.avx2) {
    sha2::compress_bmi2<Word>(state, blocks);
    return;
  }
#endif
  sha2::compress_portable<Word>(state, blocks);
}

template <typename Word>
Sha2<Word>::Digest finish(typename Sha2<Word>::State state, ByteView padded, Backend backend) {
  compress<Word>(state, padded, backend);
  typename Sha2<Word>::Digest digest;
  for (std::size_t i = 0; i < state.size(); ++i) {
    sha2::store_big_endian(&digest[i * sizeof(Word)], state[i]);
  }
  return digest;
}

}  // namespace

template <typename Word>
Sha2<Word>::Sha2(Backend backend) : state_(sha2::Constants<Word>::kInitial), backend_(backend) {}

template <typename Word>
Sha2<Word>& Sha2<Word>::update(ByteView input) {
  const std::size_t held = length_ % kBlockBytes;
  length_ += input.size();
  if (held != 0) {
    const std::size_t taken = std::min(kBlockBytes - held, input.size());
    std::ranges::copy(input.first(taken), &pending_[held]);
    if (held + taken < kBlockBytes) {
      return *this;
    }
    compress<Word>(state_, pending_, backend_);
    input = input.subspan(taken);
  }
  const std::size_t whole = input.size() / kBlockBytes * kBlockBytes;
  compress<Word>(state_, input.first(whole), backend_);
  std::ranges::copy(input.subspan(whole), pending_.begin());
  return *this;
}

template <typename Word>
Sha2<Word>::Digest Sha2<Word>::digest() const {
  const std::size_t held = length_ % kBlockBytes;
  std::array<std::uint8_t, 2 * kBlockBytes> buffer{};
  std::copy_n(pending_.begin(), held, buffer.begin());
  const MutableBytes tail(buffer.data(), padded_size(held));
  pad(tail, held, length_);
  return finish<Word>(state_, tail, backend_);
}

template <typename Word>
void Sha2<Word>::digest_each(ByteView tails, std::span<Digest> digests) const {
  if (digests.empty()) {
    return;
  }
  const std::size_t stride = tails.size() / digests.size();
  assert(length_ % kBlockBytes == 0);
  assert(stride != 0 && stride % kBlockBytes == 0 && stride * digests.size() == tails.size());
#if PQLEDGER_X86_64
  if constexpr (sizeof(Word) == 4) {
    if (backend_.sha_ni) {
      sha2::digest_each_sha_ni(state_, tails, stride, digests);
      return;
    }
  }
  // A lone message is quicker in the scalar code.
  while (backend_.avx2 && digests.size() > 1) {
    const std::size_t count = std::min(digests.size(), sha2::kAvx2Lanes<Word>);
    const auto kernel =
        backend_.avx512 ? sha2::digest_lanes_avx512<Word> : sha2::digest_lanes_avx2<Word>;
    kernel(state_, tails, stride, digests.first(count));
    tails = tails.subspan(count * stride);
    digests = digests.subspan(count);
  }
#endif
  for (std::size_t i = 0; i < digests.size(); ++i) {
    digests[i] = finish<Word>(state_, tails.subspan(i * stride, stride), backend_);
  }
}

template <typename Word>
Sha2<Word>::Digest Sha2<Word>::hmac(ByteView key, std::initializer_list<ByteView> parts,
                                    Backend backend) {
  std::array<std::uint8_t, kBlockBytes> k0{};
  if (key.size() > kBlockBytes) {
    std::ranges::copy(Sha2(backend).update(key).digest(), k0.begin());
  } else {
    std::ranges::copy(key, k0.begin());
  }
  const auto keyed = [&](std::uint8_t pad_byte) {
    auto block = k0;
    for (std::uint8_t& byte : block) {
      byte ^= pad_byte;
    }
    return Sha2(backend).update(block);
  };
  Sha2 inner = keyed(0x36);
  for (const ByteView part : parts) {
    inner.update(part);
  }
  return keyed(0x5c).update(inner.digest()).digest();
}

template <typename Word>
void Sha2<Word>::mgf1(MutableBytes mask) const {
  for (std::uint32_t counter = 0; !mask.empty(); ++counter) {
    std::array<std::uint8_t, 4> suffix{};
    sha2::store_big_endian(suffix.data(), counter);
    const Digest block = Sha2(*this).update(suffix).digest();
    const std::size_t taken = std::min(mask.size(), block.size());
    std::copy_n(block.begin(), taken, mask.begin());
    mask = mask.subspan(taken);
  }
}

template class Sha2<std::uint32_t>;
template class Sha2<std::uint64_t>;

}  // namespace pqledger::crypto
