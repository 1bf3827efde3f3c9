#include "model/transaction.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "base/real.hpp"
#include "model/consensus.hpp"
#include "pqledger/error.hpp"
#include "tariff.hpp"

namespace pqledger::model {
namespace {

/// One transaction's bytes, by kind.
struct Parts {
  Pieces each;
  double signature_count = 0;
  double key_count = 0;
  double fixed = 0;
  double witness = 0;
  double signatures = 0;
  double keys = 0;
  double framing = 0;   ///< Of signatures and keys.
  double envelope = 0;  ///< Of the whole.

  [[nodiscard]] double total() const {
    return fixed + witness + signatures + keys + framing + envelope;
  }
};

Parts parts_of(const Scheme& scheme, const Credential& own, const Ledger& ledger, bool with_keys) {
  const Pieces each = pieces_of(scheme, own, ledger);
  const double count = real(ledger.signatures);
  const double extra = ledger.certificates ? real(ledger.certificates->extra) : 0;
  const double keys = with_keys ? count + extra : 0;
  const double left = 1 - ledger.levers.compression.fixed;
  Parts parts{.each = each,
              .signature_count = count,
              .key_count = keys,
              .fixed = real(ledger.fixed_bytes) * left,
              .witness = real(ledger.witness_bytes) * left,
              .signatures = count * each.signature.bytes,
              .keys = keys * each.key.bytes,
              .framing = count * each.signature.framing + keys * each.key.framing};
  parts.envelope = framing_of(ledger.transaction_framing, parts.total());
  return parts;
}

/// Of the signatures and keys, and of checking them.
double signing_cost(const Parts& parts, const Budget& budget, const Verifier* verifier) {
  const Rate rate = rate_of(parts.each, budget, verifier);
  return std::max(rate.plain(parts.signature_count, parts.key_count),
                  rate.floor(parts.signature_count, parts.key_count));
}

double cost_of(const Parts& parts, const Budget& budget, const Verifier* verifier) {
  const Prices& price = budget.prices;
  return price.transaction + price.fixed_byte * (parts.fixed + parts.envelope) +
         price.witness_byte * parts.witness + signing_cost(parts, budget, verifier);
}

bool some_bring_keys(const Credential& own, const Levers& levers) {
  return own.key == KeyMode::stored && levers.key_reuse < 1;
}

Transaction priced(const Scheme& scheme, const Ledger& ledger, const Credential& own,
                   bool with_keys) {
  const Parts parts = parts_of(scheme, own, ledger, with_keys);
  Transaction result{own, parts.signatures, parts.keys, parts.total()};
  const Verifier* verifier = ledger.verifier_of(scheme.name);
  for (const Budget& budget : discounted_budgets(ledger)) {
    result.costs.push_back(cost_of(parts, budget, verifier));
  }
  return result;
}

}  // namespace

const Proof* proof_for(const Scheme& scheme, const Levers& levers) {
  return levers.proof && levers.proof->covers(scheme.name) ? &*levers.proof : nullptr;
}

bool is_aggregated(const Scheme& scheme, const Levers& levers) {
  return levers.aggregation_rate > 0 || proof_for(scheme, levers) != nullptr;
}

std::int64_t signature_length(const Scheme& scheme, const Ledger& ledger) {
  const Verifier* verifier = ledger.verifier_of(scheme.name);
  const std::int64_t most = verifier != nullptr && verifier->signature_bytes
                                ? *verifier->signature_bytes
                                : scheme.signature_bytes;
  if (ledger.levers.length == SignatureLength::maximum) {
    return most;
  }
  const auto shorter = ledger.levers.length == SignatureLength::padded
                           ? scheme.padded_signature_bytes
                           : scheme.mean_signature_bytes;
  return std::min(most, shorter.value_or(most));
}

Credential credential(const Scheme& scheme, const Ledger& ledger) {
  constexpr Interval kSizes{1, 1e9};
  for (const std::int64_t size :
       {scheme.public_key_bytes, scheme.signature_bytes,
        scheme.recoverable_signature_bytes.value_or(1), scheme.padded_signature_bytes.value_or(1),
        scheme.mean_signature_bytes.value_or(1)}) {
    if (!kSizes.contains(real(size))) {
      throw InputError(
          fmt::format("{}: key and signature sizes must be from 1 byte to 1 GB", scheme.name));
    }
  }
  Credential result{ledger.key, signature_length(scheme, ledger), scheme.public_key_bytes};
  if (const Verifier* verifier = ledger.verifier_of(scheme.name)) {
    result.key = verifier->key.value_or(result.key);
    result.key_bytes = verifier->key_bytes.value_or(result.key_bytes);
  }
  if (scheme.always_recovers_key || result.key == KeyMode::recovered) {
    // An aggregate has no signature left to recover a key from, and a certificate holds its key.
    const bool can = scheme.recoverable_signature_bytes && !ledger.certificates &&
                     !is_aggregated(scheme, ledger.levers);
    result.key = can ? KeyMode::recovered : KeyMode::carried;
    result.signature_bytes = can ? *scheme.recoverable_signature_bytes : result.signature_bytes;
  }
  if (result.key_bytes <= ledger.address_bytes) {
    result.key_bytes = 0;
  }
  return result;
}

std::vector<Budget> discounted_budgets(const Ledger& ledger) {
  std::vector<Budget> budgets = ledger.budgets();
  if (const auto discount = ledger.levers.witness_discount) {
    Prices& prices = budgets[ledger.unit_index()].prices;
    const double factor = own_witness_discount(ledger) / *discount;
    for (double* price : {&prices.witness_byte, &prices.framing_byte, &prices.signature_byte,
                          &prices.key_byte, &prices.floor_byte}) {
      *price *= factor;
    }
  }
  return budgets;
}

Transaction mixed(const Transaction& first, double share, const Transaction& second) {
  const auto mix = [&](double one, double other) { return std::lerp(other, one, share); };
  Transaction result{first.credential, mix(first.signature_bytes, second.signature_bytes),
                     mix(first.key_bytes, second.key_bytes), mix(first.bytes, second.bytes)};
  std::ranges::transform(first.costs, second.costs, std::back_inserter(result.costs), mix);
  return result;
}

Transaction transaction(const Scheme& scheme, const Ledger& ledger) {
  const Credential own = credential(scheme, ledger);
  const Transaction usual = priced(scheme, ledger, own, own.key == KeyMode::carried);
  return some_bring_keys(own, ledger.levers)
             ? mixed(usual, ledger.levers.key_reuse, priced(scheme, ledger, own, true))
             : usual;
}

std::vector<Remainder> remainders(const Scheme& scheme, const Ledger& ledger) {
  const Credential own = credential(scheme, ledger);
  const auto remainder = [&](bool with_keys) {
    const Parts parts = parts_of(scheme, own, ledger, with_keys);
    Remainder rest{{parts.witness, parts.signatures, parts.keys, parts.framing}};
    for (const Budget& budget : discounted_budgets(ledger)) {
      rest.costs.push_back({budget.prices.witness_byte * parts.witness,
                            signing_cost(parts, budget, ledger.verifier_of(scheme.name))});
    }
    return rest;
  };
  std::vector<Remainder> all{remainder(own.key == KeyMode::carried)};
  if (some_bring_keys(own, ledger.levers)) {
    all.push_back(remainder(true));
  }
  return all;
}

Ledger without_levers(Ledger ledger) {
  ledger.levers = {};
  return ledger;
}

double own_witness_discount(const Ledger& ledger) {
  const Prices prices = ledger.budgets()[ledger.unit_index()].prices;
  return prices.fixed_byte > 0 && prices.signature_byte > 0
             ? prices.fixed_byte / prices.signature_byte
             : 1;
}

bool has_target(const Ledger& ledger) {
  return std::ranges::any_of(ledger.other_budgets,
                             [](const Budget& budget) { return budget.target.has_value(); });
}

BlockOverhead block_overhead(const Scheme& scheme, const Ledger& ledger) {
  const Overhead& rule = ledger.overhead;
  const double vote_bytes = certificate_bytes(
      votes_aggregate(scheme, rule) ? bls_aggregate()
                                    : listed(real(signature_length(scheme, ledger)), std::nullopt),
      rule);
  const double header = real(rule.header_bytes);
  const double reserved =
      header + real(rule.reserved_bytes) +
      std::max(vote_bytes, poll_of(rule).voters * real(rule.reserved_bytes_per_vote));
  return {vote_bytes, header + vote_bytes, reserved, reserved * ledger.size_prices.fixed_byte};
}

}  // namespace pqledger::model
