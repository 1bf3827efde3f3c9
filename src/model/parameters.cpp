#include "model/parameters.hpp"

#include <algorithm>
#include <cmath>
#include <string_view>
#include <utility>

#include <fmt/core.h>

#include "base/names.hpp"
#include "model/levers.hpp"

namespace pqledger::model {
namespace {

/// Of a field that `field` finds in a ledger.
template <typename Field>
Parameter field_parameter(Ledger& ledger, Parameter parameter, Field field) {
  parameter.own = static_cast<double>(field(ledger));
  parameter.set = [field](Ledger& changed, double value) {
    field(changed) = static_cast<std::remove_reference_t<decltype(field(changed))>>(value);
  };
  return parameter;
}

Parameter unset(const char* name, const char* title, Quantity quantity, Interval usual,
                const char* needs = "") {
  return {.name = name, .title = title, .quantity = quantity, .usual = usual, .needs = needs};
}

std::vector<Parameter> ledger_parameters(Ledger ledger) {
  using enum Quantity;
  const double interval = ledger.interval_s;
  const double uplink = ledger.uplink_bits_per_s;
  const double fixed = std::max(400.0, 2 * static_cast<double>(ledger.fixed_bytes));
  std::vector<Parameter> all;
  const auto add = [&](Parameter parameter, auto field) {
    all.push_back(field_parameter(ledger, std::move(parameter), field));
  };
  add(unset("interval", "Interval", seconds, {interval / 1000, interval * 10}),
      [](Ledger& of) -> auto& { return of.interval_s; });
  add(unset("fixed-bytes", "Fixed bytes", bytes, {0, fixed}),
      [](Ledger& of) -> auto& { return of.fixed_bytes; });
  add(unset("signatures", "Signatures a transaction", count, {1, 10}),
      [](Ledger& of) -> auto& { return of.signatures; });
  add(unset("cores", "Cores", count, {1, 64}, "a verification time"),
      [](Ledger& of) -> auto& { return of.cores; });
  add(unset("uplink", "Uplink", bit_rate, {uplink / 100, uplink * 100}),
      [](Ledger& of) -> auto& { return of.uplink_bits_per_s; });
  add(unset("propagation-share", "Propagation share", share, {0.01, 1}),
      [](Ledger& of) -> auto& { return of.propagation_share; });
  add(unset("validators", "Validators", count, {1, 10'000}),
      [](Ledger& of) -> auto& { return of.overhead.validators; });
  add(unset("key-reuse", "Key reuse", share, {0, 1}, "stored keys (--key stored)"),
      [](Ledger& of) -> auto& { return of.levers.key_reuse; });
  add(unset("compress-signature", "Signature compression", share, {0, 0.9}),
      [](Ledger& of) -> auto& { return of.levers.compression.signature; });
  add(unset("compress-key", "Key compression", share, {0, 0.9}, "keys that are carried"),
      [](Ledger& of) -> auto& { return of.levers.compression.key; });
  add(unset("compress-fixed", "Fixed-field compression", share, {0, 0.9}, "fixed bytes"),
      [](Ledger& of) -> auto& { return of.levers.compression.fixed; });
  add(unset("aggregate", "Aggregation rate", share, {0, 0.9}, "signatures that no proof replaces"),
      [](Ledger& of) -> auto& { return of.levers.aggregation_rate; });
  add(unset("migrated", "Share migrated", share, {0, 1}, "a scheme other than the baseline"),
      [](Ledger& of) -> auto& { return of.levers.migrated; });
  return all;
}

/// Those that a ledger may leave empty, and the key mode.
std::vector<Parameter> optional_parameters(const Ledger& ledger) {
  const auto& proof = ledger.levers.proof;
  return {{"witness-discount",
           "Witness discount",
           Quantity::factor,
           witness_discount(ledger),
           {1, 100},
           [](Ledger& of, double value) { of.levers.witness_discount = value; },
           "a price on the bytes of signatures or keys"},
          {"proof-size",
           "Proof size",
           Quantity::bytes,
           proof ? std::optional(static_cast<double>(proof->bytes)) : std::nullopt,
           {1e4, 1e6},
           [](Ledger& of, double value) {
             Proof changed = of.levers.proof.value_or(Proof{.name = "a proof"});
             changed.bytes = std::llround(value);
             of.levers.proof = changed;
           },
           "a scheme that the proof covers"},
          {"proving-rate",
           "Signatures proved a second",
           Quantity::factor,
           proof ? proof->signatures_per_s : std::nullopt,
           {1, 1e4},
           [](Ledger& of, double value) {
             if (of.levers.proof) {
               of.levers.proof->signatures_per_s = value;
             }
           },
           "a proof that covers the scheme (--aggregate NAME or --proof-size)"},
          {"key",
           "Key mode",
           Quantity::key_mode,
           static_cast<double>(ledger.key),
           {0, 2},
           [](Ledger& of, double value) { of.key = static_cast<KeyMode>(std::lround(value)); },
           "a key whose place the ledger's rules leave open"}};
}

}  // namespace

bool Parameter::whole() const {
  return quantity == Quantity::bytes || quantity == Quantity::count ||
         quantity == Quantity::key_mode;
}

std::vector<Parameter> parameters(const Ledger& ledger) {
  std::vector<Parameter> others = ledger_parameters(ledger);
  std::ranges::move(optional_parameters(ledger), std::back_inserter(others));
  std::vector<Parameter> all;
  const std::vector<Budget> budgets = ledger.budgets();
  for (std::size_t i = 0; i < budgets.size(); ++i) {
    const std::string& name = budgets[i].name;
    const auto limit = budgets[i].limit;
    if (!limit) {
      continue;
    }
    const auto own = static_cast<double>(*limit);
    const bool taken = std::ranges::count(others, name, &Parameter::name) > 0;
    const bool in_bytes = name == "bytes";
    all.push_back({.name = i == 0 ? "block-size" : name + (taken ? "-limit" : ""),
                   .title = in_bytes ? "Block size" : fmt::format("Block limit in {}", name),
                   .quantity = in_bytes ? Quantity::bytes : Quantity::count,
                   .own = own,
                   .usual = {std::ceil(own / 10), own * 1000},
                   .set = [i](Ledger& of, double value) { set_limit(of, i, value); },
                   .needs = "to be the budget that fills first, on a ledger with a fixed interval",
                   .budget = i});
  }
  std::ranges::move(others, std::back_inserter(all));
  return all;
}

Parameter find_parameter(const Ledger& ledger, const std::string& name) {
  const std::vector<Parameter> all = parameters(ledger);
  if (name_key(name) == name_key(ledger.size_unit)) {
    return all.front();
  }
  std::vector<std::string_view> names(all.size());
  std::ranges::transform(all, names.begin(), &Parameter::name);
  return all[choose("parameter", name, names)];
}

}  // namespace pqledger::model
