// Runs seeded valid and changed signatures through builtin, portable and liboqs, and fails if any
// verdict differs. See docs/assurance.md.
//
//   differential [SAMPLES [SEED]]

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/core.h>

#include "adapters.hpp"
#include "fuzz/signatures/source.hpp"
#include "fuzz/signatures/verdicts.hpp"
#include "liboqs_api.hpp"
#include "providers/provider.hpp"

namespace pqledger::testing {
namespace {

struct Share {
  std::string name;
  std::size_t per_million;
  std::size_t samples_per_signature;
};

/// SLH-DSA has no decoder to speak of, and takes a hundred times as long. liboqs lacks the keyrec
/// sets, so they come on top of the million.
std::vector<Share> shares() {
  std::vector<Share> all{{"ML-DSA-44", 160'000, 8},         {"ML-DSA-65", 80'000, 8},
                         {"ML-DSA-87", 60'000, 8},          {"FN-DSA-512", 395'200, 8},
                         {"FN-DSA-1024", 100'000, 8},       {"FN-DSA-padded-512", 140'000, 8},
                         {"FN-DSA-padded-1024", 60'000, 8}, {"FN-DSA-keyrec-512", 60'000, 8},
                         {"FN-DSA-keyrec-1024", 20'000, 8}};
  for (const char* hash : {"SHA2", "SHAKE"}) {
    for (const int bits : {128, 192, 256}) {
      all.push_back({fmt::format("SLH-DSA-{}-{}s", hash, bits), 400, 100});
      all.push_back({fmt::format("SLH-DSA-{}-{}f", hash, bits), 400, 8});
    }
  }
  return all;
}

/// liboqs's padded Falcon also takes a signature without its padding. Our adapter refuses a wrong
/// length before it calls the library, so the comparison cannot see that. This asks it directly.
class UnpaddedSignatures {
 public:
  explicit UnpaddedSignatures(std::string_view name)
      : api_(providers::liboqs::load(path())),
        handle_(api_.create(name.ends_with("512") ? "Falcon-padded-512" : "Falcon-padded-1024"),
                api_.destroy) {}

  std::size_t accepted = 0;     ///< Of a wrong length, but accepted by liboqs.
  std::size_t unexplained = 0;  ///< Those that `ours` rejects even with the padding put back.

  void ask(const Signer& ours, const Sample& sample) {
    if (sample.signature.size() >= handle_->signature_bytes || !sample.context.empty() ||
        sample.public_key.size() != handle_->public_key_bytes) {
      return;
    }
    Bytes padded = sample.signature;
    padded.resize(handle_->signature_bytes);
    if (api_.verify(handle_.get(), sample.message.data(), sample.message.size(), padded.data(),
                    sample.signature.size(), sample.public_key.data()) == 0) {
      ++accepted;
      unexplained += ours.verify(sample.public_key, sample.message, {}, padded) ? 0U : 1U;
    }
  }

 private:
  static std::string path() {
    const char* given = std::getenv("PQLEDGER_LIBOQS");
    return given == nullptr ? "" : given;
  }

  using Description = providers::liboqs::Description;
  providers::liboqs::Api api_;
  std::unique_ptr<Description, void (*)(Description*)> handle_;
};

struct Totals {
  std::size_t accepted = 0;
  std::size_t rejected = 0;
  std::size_t differences = 0;
  std::size_t unpadded = 0;
};

void print_row(std::string_view name, const Totals& row, std::string_view who) {
  fmt::print("{:<20} {:>9} {:>9} {:>7} {:>9}  {}\n", name, row.accepted, row.rejected,
             row.differences, row.unpadded, who);
  std::fflush(stdout);
}

Totals compare_scheme(const Share& share, std::size_t count, std::uint64_t seed) {
  const auto builtin = open_signer(share.name + "@builtin");
  const auto portable = open_signer(share.name + "@portable");
  const bool ours_only = share.name.starts_with("FN-DSA-keyrec");
  const auto liboqs = ours_only ? nullptr : open_signer(share.name + "@liboqs");
  std::vector<const Signer*> signers{builtin.get(), portable.get()};
  if (liboqs) {
    signers.push_back(liboqs.get());
  }
  // Where builtin runs AVX-512, the AVX2 kernels would go unseen.
  const auto avx2 = providers::make_builtin("avx2", {.avx2 = true})->open(builtin->info().scheme);
  if (crypto::Backend::best().avx512) {
    signers.push_back(avx2.get());
  }
  const auto unpadded = share.name.starts_with("FN-DSA-padded")
                            ? std::make_unique<UnpaddedSignatures>(share.name)
                            : nullptr;
  SampleSource source(share.name, seed, share.samples_per_signature);
  Rng rng(seed, "batches");
  VerdictComparison comparison;
  while (count > 0) {
    std::vector<Sample> batch(std::min<std::size_t>(count, 1 + rng.below(70)));
    std::ranges::generate(batch, [&] { return source.next(); });
    count -= batch.size();
    comparison.run(signers, batch);
    for (std::size_t i = 0; unpadded && i < batch.size(); ++i) {
      unpadded->ask(*builtin, batch[i]);
    }
  }
  const Totals row{comparison.accepted, comparison.rejected,
                   comparison.differences.size() + (unpadded ? unpadded->unexplained : 0),
                   unpadded ? unpadded->accepted : 0};
  print_row(share.name, row, ours_only ? "without liboqs" : "");
  for (std::size_t i = 0; i < std::min<std::size_t>(comparison.differences.size(), 10); ++i) {
    fmt::print("  {}\n", comparison.differences[i]);
  }
  return row;
}

std::uint64_t number(std::string_view text) {
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc{} || end != text.end() || value == 0 || value > 1'000'000'000'000) {
    throw InputError("usage: differential [SAMPLES [SEED]], each a whole number from 1 to 10^12");
  }
  return value;
}

bool compare_all(std::span<char*> arguments) {
  const std::uint64_t samples = arguments.empty() ? 1'000'000 : number(arguments[0]);
  const std::uint64_t seed = arguments.size() < 2 ? 1 : number(arguments[1]);
  fmt::print("builtin {}, liboqs {}, seed {}\n", providers::provider("builtin").version(),
             open_signer("ML-DSA-44@liboqs")->info().provider_version, seed);
  fmt::print("{:<20} {:>9} {:>9} {:>7} {:>9}\n", "Scheme", "Accepted", "Rejected", "Differ",
             "Unpadded");
  Totals all;
  for (const Share& share : shares()) {
    const Totals row =
        compare_scheme(share, (samples * share.per_million + 999'999) / 1'000'000, seed);
    all.accepted += row.accepted;
    all.rejected += row.rejected;
    all.differences += row.differences;
    all.unpadded += row.unpadded;
  }
  print_row("All", all, "");
  fmt::print(
      "Unpadded: valid signatures without their padding. All providers reject them, but "
      "liboqs accepts them\nwhen it is called without our adapter's check of the length.\n");
  return all.differences == 0;
}

}  // namespace
}  // namespace pqledger::testing

int main(int argc, char** argv) {
  try {
    const std::span arguments(argv, static_cast<std::size_t>(argc));
    return pqledger::testing::compare_all(arguments.subspan(1)) ? 0 : 1;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 2;
  }
}
