// How far SLH-DSA is from the cost of its hash calls. Each case counts the compressions or
// permutations that one operation asks for, and times the operation and the bare kernels in turn.
//
//   over_floor   its time, over that of those calls on the best kernel with every lane full
//   over_single  its time, over that of those calls made one at a time
//
// The few calls that hash the message and PK.seed are not counted, which lowers the floor.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <ctime>
#include <functional>
#include <optional>
#include <ranges>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <benchmark/benchmark.h>

#include "base/random.hpp"
#include "crypto/slh_dsa.hpp"
#include "keccak/keccak.hpp"
#include "sha2/sha2.hpp"
#include "slh_dsa/fors.hpp"
#include "slh_dsa/hypertree.hpp"
#include "slh_dsa/sha2_hashes.hpp"
#include "slh_dsa/shake_hashes.hpp"

namespace pqledger::crypto::slh_dsa {
namespace {

enum Primitive : std::uint8_t { sha256, sha512, keccak };
constexpr std::array kPrimitiveNames{"sha256", "sha512", "keccak"};
using Counts = std::array<double, kPrimitiveNames.size()>;

struct Case {
  Params params;
  bool shake;
  bool signing;
  Backend backend;

  [[nodiscard]] std::string scheme() const {
    return (shake ? "SLH-DSA-SHAKE-" : "SLH-DSA-SHA2-") + std::string(params.name);
  }
};

/// Passes every call on, and counts its blocks by FIPS 205, section 11.
template <typename Family>
class CountingHashes final : public Hashes {
 public:
  CountingHashes(const Case& of, ByteView pk_seed, Counts& counts)
      : case_(of), inner_(pk_seed, of.backend), counts_(&counts) {}

  void tweak(TreeAddress tree, AddressType type, std::size_t nodes, Batch calls) const override {
    const auto [primitive, blocks] = blocks_of(nodes);
    (*counts_)[primitive] += static_cast<double>(blocks * calls.size());
    inner_.tweak(tree, type, nodes, calls);
  }

  void prf_msg(ByteView sk_prf, ByteView opt_rand, const Message& message,
               MutableBytes r) const override {
    inner_.prf_msg(sk_prf, opt_rand, message, r);
  }

  void h_msg(ByteView r, ByteView pk_root, const Message& message,
             MutableBytes digest) const override {
    inner_.h_msg(r, pk_root, message, digest);
  }

 private:
  [[nodiscard]] std::pair<Primitive, std::size_t> blocks_of(std::size_t nodes) const {
    const std::size_t n = case_.params.n;
    if (case_.shake) {
      return {keccak, (n + 32 + nodes * n) / kShake256Rate + 1};
    }
    if (n == 16 || nodes == 1) {
      return {sha256, Sha256::padded_size(22 + nodes * n) / Sha256::kBlockBytes};
    }
    return {sha512, Sha512::padded_size(22 + nodes * n) / Sha512::kBlockBytes};
  }

  Case case_;
  Family inner_;
  Counts* counts_;
};

struct Inputs {
  Bytes public_key;
  Bytes secret_key;
  Bytes signature;  ///< Of the first message.
  /// Verification has no early exit, so the other messages cost what valid ones would.
  std::vector<Bytes> messages;
};

/// The mean over the messages. Empty unless the counted calls lead to the key's root.
template <typename Family>
std::optional<Counts> count_calls(const Case& of, const Inputs& in) {
  const Params& p = of.params;
  const ByteView root = ByteView(in.public_key).last(p.n);
  const ByteView sk_seed = ByteView(in.secret_key).first(p.n);
  Counts counts{};
  const CountingHashes<Family> hashes(of, ByteView(in.public_key).first(p.n), counts);
  Bytes signature = in.signature;
  const MutableBytes fors = MutableBytes(signature).subspan(p.n, p.fors_bytes());
  const MutableBytes ht = MutableBytes(signature).subspan(p.n + p.fors_bytes());
  bool reached_root = false;
  for (const Bytes& message : in.messages) {
    Bytes bytes(p.m());
    hashes.h_msg(ByteView(signature).first(p.n), root, {.body = message}, bytes);
    const SplitDigest digest = split_digest(p, bytes);
    const Node top = of.signing ? ht_sign(p, hashes, sk_seed, digest.position,
                                          fors_sign(p, hashes, sk_seed, digest, fors), ht)
                                : ht_root_from_sig(p, hashes, digest.position,
                                                   fors_pk_from_sig(p, hashes, digest, fors), ht);
    reached_root = reached_root || std::ranges::equal(ByteView(top).first(p.n), root);
  }
  for (double& count : counts) {
    count /= static_cast<double>(in.messages.size());
  }
  return reached_root ? std::optional(counts) : std::nullopt;
}

/// Work that is timed again and again. The tenth percentile of the thread's CPU time leaves out
/// most of what other processes do to it.
class Timed {
 public:
  Timed(std::size_t calls, std::function<void()> work) : calls_(calls), work_(std::move(work)) {}

  double run() {
    const double start = cpu_seconds();
    work_();
    return seconds_.emplace_back((cpu_seconds() - start) / static_cast<double>(calls_));
  }

  [[nodiscard]] double seconds_per_call() {
    std::ranges::sort(seconds_);
    return seconds_[seconds_.size() / 10];
  }

 private:
  static double cpu_seconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
  }

  std::size_t calls_;
  std::function<void()> work_;
  std::vector<double> seconds_;
};

constexpr std::size_t kProbeCalls = 4096;

/// Every kernel of a primitive that `backend` allows. The first makes one call at a time.
template <typename Hash>
std::vector<Timed> sha2_kernels(Backend backend) {
  // Long messages spread the cost of a call and of its output over many blocks.
  constexpr std::size_t kBlocks = 128;
  const Bytes data = Rng(1).bytes(kBlocks * Hash::kBlockBytes);
  const auto probe = [&](Backend with, std::size_t messages) {
    return Timed(kProbeCalls, [=] {
      std::array<typename Hash::Digest, kLanes> digests;
      for (std::size_t i = 0; i < kProbeCalls / kBlocks; ++i) {
        Hash(with).digest_each(data, std::span(digests).first(messages));
        benchmark::DoNotOptimize(digests);
      }
    });
  };
  Backend vectors = backend;
  vectors.sha_ni = false;
  return {probe(backend, 1), probe(backend, kLanes), probe(vectors, kLanes)};
}  // NOLINT(clang-analyzer-cplusplus.NewDeleteLeaks): each std::function frees its own.

template <typename State, std::size_t Ways>
Timed keccak_kernel(Backend backend) {
  return {kProbeCalls, [backend] {
            State state{};
            for (std::size_t i = 0; i < kProbeCalls; i += Ways) {
              keccak_permute(state, backend);
            }
            benchmark::DoNotOptimize(state);
          }};
}

std::vector<Timed> kernels_of(std::size_t primitive, Backend backend) {
  if (primitive == keccak) {
    return {keccak_kernel<KeccakState, 1>(backend), keccak_kernel<KeccakState4, 4>(backend),
            keccak_kernel<KeccakState8, 8>(backend)};
  }
  return primitive == sha256 ? sha2_kernels<Sha256>(backend) : sha2_kernels<Sha512>(backend);
}

void report(benchmark::State& state, double seconds, const Counts& counts,
            std::span<std::vector<Timed>> kernels) {
  double floor = 0;
  double single = 0;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    if (kernels[i].empty()) {
      continue;
    }
    double best = kernels[i].front().seconds_per_call();
    single += counts[i] * best;
    for (Timed& kernel : kernels[i]) {
      best = std::min(best, kernel.seconds_per_call());
    }
    floor += counts[i] * best;
    state.counters[kPrimitiveNames[i]] = counts[i];
    state.counters[kPrimitiveNames[i] + std::string("_ns")] = 1e9 * best;
  }
  state.counters["us"] = 1e6 * seconds;
  state.counters["over_floor"] = seconds / floor;
  state.counters["over_single"] = seconds / single;
}

void run_case(benchmark::State& state, const Case& of) {
  const auto scheme = make_slh_dsa(of.scheme(), of.backend);
  const Lengths lengths = scheme->lengths();
  Rng rng(205);
  Inputs in{Bytes(lengths.public_key), Bytes(lengths.secret_key), Bytes(lengths.signature), {}};
  in.messages.resize(of.signing ? 1 : 8);
  std::ranges::generate(in.messages, [&] { return rng.bytes(32); });
  const Bytes randomness = rng.bytes(lengths.randomness);
  scheme->keygen(rng.bytes(lengths.seed), in.public_key, in.secret_key);
  const auto sign = [&] {
    benchmark::DoNotOptimize(
        scheme->sign(in.secret_key, in.messages[0], {}, randomness, in.signature));
  };
  const auto verify = [&] {
    for (const Bytes& message : in.messages) {
      benchmark::DoNotOptimize(scheme->verify(in.public_key, message, {}, in.signature));
    }
  };
  sign();
  const auto counts = of.shake ? count_calls<ShakeHashes>(of, in) : count_calls<Sha2Hashes>(of, in);
  if (!counts) {
    state.SkipWithError("the counted calls do not lead to the key's root");
    return;
  }
  std::array<std::vector<Timed>, kPrimitiveNames.size()> kernels;
  for (std::size_t i = 0; i < kernels.size(); ++i) {
    if ((*counts)[i] > 0) {
      kernels[i] = kernels_of(i, of.backend);
    }
  }
  Timed operation = of.signing ? Timed(1, sign) : Timed(in.messages.size(), verify);
  while (state.KeepRunning()) {
    state.SetIterationTime(operation.run());
    for (Timed& kernel : kernels | std::views::join) {
      kernel.run();
    }
  }
  report(state, operation.seconds_per_call(), *counts, kernels);
}

// NOLINTBEGIN(clang-analyzer-cplusplus.NewDeleteLeaks): the library owns what it registers.
void add_case(const Case& of) {
  const std::string name = of.backend.name() + (of.signing ? "/sign/" : "/verify/") + of.scheme();
  const int signatures = of.params.name.ends_with('s') ? 5 : 30;
  benchmark::RegisterBenchmark(name.c_str(), run_case, of)
      ->UseManualTime()
      ->Iterations(of.signing ? signatures : 100)
      ->Unit(benchmark::kMicrosecond);
}

void add_cases(Backend backend) {
  for (const bool signing : {false, true}) {
    for (const bool shake : {false, true}) {
      for (const Params& params : kParams) {
        add_case({params, shake, signing, backend});
      }
    }
  }
}
// NOLINTEND(clang-analyzer-cplusplus.NewDeleteLeaks)

}  // namespace
}  // namespace pqledger::crypto::slh_dsa

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): it may as well abort.
  benchmark::Initialize(&argc, argv);
  auto backend = pqledger::crypto::Backend::best();
  pqledger::crypto::slh_dsa::add_cases(backend);
  // Then what a CPU without AVX-512 would run, and one without SHA-NI either.
  for (bool* feature : {&backend.avx512, &backend.sha_ni}) {
    if (std::exchange(*feature, false)) {
      pqledger::crypto::slh_dsa::add_cases(backend);
    }
  }
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
