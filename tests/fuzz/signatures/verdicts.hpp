#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include <fmt/core.h>

#include "fuzz/signatures/sample.hpp"
#include "pqledger/signer.hpp"

namespace pqledger::testing {

/// Gives samples to several signers of one scheme, by every route that each has, and compares.
class VerdictComparison {
 public:
  std::size_t accepted = 0;
  std::size_t rejected = 0;
  std::vector<std::string> differences;

  /// The first signer's plain `verify` is what all else must equal.
  void run(std::span<const Signer* const> signers, std::span<const Sample> samples) {
    std::vector<SignedMessage> items(samples.size());
    std::ranges::transform(samples, items.begin(), &Sample::view);
    const std::vector<bool> expected = each(*signers.front(), items, plain);
    const auto compare = [&](const std::string& who, const std::vector<bool>& verdicts) {
      for (std::size_t i = 0; i < samples.size(); ++i) {
        if (verdicts.at(i) != expected[i]) {
          differences.push_back(fmt::format("sample {} ({}): {} it, unlike {}'s verify",
                                            accepted + rejected + i, samples[i].origin,
                                            who + (verdicts[i] ? " accepts" : " rejects"),
                                            signers.front()->info().provider));
        }
      }
    };
    std::vector<bool> specified(samples.size());
    for (std::size_t i = 0; i < samples.size(); ++i) {
      specified[i] = samples[i].verdict.value_or(expected[i]);
    }
    compare("the specification", specified);
    for (const Signer* signer : signers) {
      const Signer::Info& info = signer->info();
      if (signer != signers.front()) {
        compare(info.provider + "'s verify", each(*signer, items, plain));
      }
      if (info.can_prepare) {
        compare(info.provider + "'s prepared key", each(*signer, items, prepared));
      }
      if (info.can_batch) {
        compare(info.provider + "'s batch", signer->verify_batch(items));
      }
    }
    const auto valid = static_cast<std::size_t>(std::ranges::count(expected, true));
    accepted += valid;
    rejected += samples.size() - valid;
  }

 private:
  using Route = bool (*)(const Signer&, const SignedMessage&);

  static bool plain(const Signer& signer, const SignedMessage& item) {
    return signer.verify(item.public_key, item.message, item.context, item.signature);
  }

  static bool prepared(const Signer& signer, const SignedMessage& item) {
    const auto key = signer.prepare(item.public_key);
    return key && key->verify(item.message, item.context, item.signature);
  }

  static std::vector<bool> each(const Signer& signer, std::span<const SignedMessage> items,
                                Route route) {
    std::vector<bool> verdicts;
    for (const SignedMessage& item : items) {
      verdicts.push_back(route(signer, item));
    }
    return verdicts;
  }
};

}  // namespace pqledger::testing
