#include "keccak/keccak.hpp"

#include <array>
#include <deque>
#include <memory>
#include <vector>

#include <gtest/gtest.h>
#include <openssl/evp.h>

#include "base/random.hpp"
#include "keccak/sponge.hpp"
#include "support/backends.hpp"

namespace pqledger::crypto {
namespace {

Bytes openssl_shake(const EVP_MD* function, ByteView input, std::size_t length) {
  const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context(EVP_MD_CTX_new(),
                                                                        EVP_MD_CTX_free);
  Bytes output(length);
  EXPECT_EQ(EVP_DigestInit_ex(context.get(), function, nullptr), 1);
  EXPECT_EQ(EVP_DigestUpdate(context.get(), input.data(), input.size()), 1);
  EXPECT_EQ(EVP_DigestFinalXOF(context.get(), output.data(), length), 1);
  return output;
}

/// Every input length up to three blocks, absorbed and squeezed in pieces of random sizes.
template <std::size_t Rate>
void expect_agreement(const EVP_MD* function) {
  Rng rng(1);
  for (const Backend backend : testing::usable_backends()) {
    for (std::size_t length = 0; length <= 3 * Rate; ++length) {
      const Bytes input = rng.bytes(length);
      Shake<Rate> shake(backend);
      for (ByteView rest = input; !rest.empty();) {
        const std::size_t count = rng.below(rest.size() + 1);
        shake.absorb(rest.first(count));
        rest = rest.subspan(count);
      }
      Bytes output(3 * Rate + 1 - length);
      for (MutableBytes rest = output; !rest.empty();) {
        const std::size_t count = rng.below(rest.size() + 1);
        shake.squeeze(rest.first(count));
        rest = rest.subspan(count);
      }
      ASSERT_EQ(output, openssl_shake(function, input, output.size()))
          << length << " bytes on " << backend.name();
    }
  }
}

TEST(Shake, Shake128AgreesWithOpenSsl) { expect_agreement<kShake128Rate>(EVP_shake128()); }

TEST(Shake, Shake256AgreesWithOpenSsl) { expect_agreement<kShake256Rate>(EVP_shake256()); }

template <std::size_t Ways>
void expect_single_permutations() {
  Rng rng(2);
  for (const Backend backend : testing::usable_backends()) {
    KeccakStates<Ways> together{};
    std::array<KeccakState, Ways> apart{};
    for (std::size_t i = 0; i < 25 * Ways; ++i) {
      apart[i % Ways][i / Ways] = together.lanes[i / Ways][i % Ways] = rng.next();
    }
    keccak_permute(together, backend);
    for (KeccakState& state : apart) {
      keccak_permute(state, Backend{});
    }
    for (std::size_t i = 0; i < 25 * Ways; ++i) {
      ASSERT_EQ(together.lanes[i / Ways][i % Ways], apart[i % Ways][i / Ways]) << backend.name();
    }
  }
}

TEST(Keccak, FourWayPermutationIsFourSingleOnes) { expect_single_permutations<4>(); }

TEST(Keccak, EightWayPermutationIsEightSingleOnes) { expect_single_permutations<8>(); }

/// A hash of random input, cut into parts at random places, and what OpenSSL makes of it.
struct SpongeJob {
  SpongeJob(Rng& rng, std::size_t length)
      : input(rng.bytes(length)),
        output(8 * (1 + rng.below(40))),
        expected(openssl_shake(EVP_shake256(), input, output.size())) {
    ByteView rest = input;
    for (ByteView& part : parts) {
      part = rest.first(&part == &parts.back() ? rest.size() : rng.below(rest.size() + 1));
      rest = rest.subspan(part.size());
    }
  }

  Bytes input;
  Bytes output;
  Bytes expected;
  std::array<ByteView, 4> parts;
  Shake256Sponge sponge{output, parts};
};

// The input lengths count up through every one from 0 to past three blocks.
TEST(Sponges, AnyNumberWithAnyInputsAgreeWithOpenSsl) {
  Rng rng(3);
  for (const Backend backend : testing::usable_backends()) {
    std::size_t length = 0;
    for (std::size_t count = 0; count <= 30; ++count) {
      std::deque<SpongeJob> jobs;
      std::vector<Sponge*> queue;
      while (queue.size() < count) {
        queue.push_back(&jobs.emplace_back(rng, length++).sponge);
      }
      run_sponges(queue, backend);
      for (const SpongeJob& job : jobs) {
        ASSERT_EQ(job.output, job.expected) << job.input.size() << " bytes on " << backend.name();
      }
    }
  }
}

// Seven chains of three hashes, so that some are still running at each narrower width.
TEST(Sponges, ASuccessorReadsWhatCameBeforeIt) {
  Rng rng(4);
  for (const Backend backend : testing::usable_backends()) {
    std::deque<Bytes> values;
    std::deque<Shake256Sponge> sponges;
    std::vector<Sponge*> queue;
    std::vector<Bytes> expected;
    for (std::size_t chain = 0; chain < 7; ++chain) {
      expected.push_back(values.emplace_back(rng.bytes(chain * chain * 40)));
      for (std::size_t link = 0; link < 3; ++link) {
        const Bytes& input = values.back();
        Sponge* const before = link == 0 ? nullptr : &sponges.back();
        Sponge& sponge = sponges.emplace_back(values.emplace_back(64), input);
        if (before == nullptr) {
          queue.push_back(&sponge);
        } else {
          before->then(sponge);
        }
        expected.push_back(openssl_shake(EVP_shake256(), expected.back(), 64));
      }
    }
    run_sponges(queue, backend);
    EXPECT_EQ(std::vector(values.begin(), values.end()), expected) << backend.name();
  }
}

}  // namespace
}  // namespace pqledger::crypto
