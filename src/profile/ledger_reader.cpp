#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "base/names.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "io/fields.hpp"
#include "io/line_reader.hpp"
#include "profile/ledger_tree.hpp"
#include "profile/parameters.hpp"
#include "profile/proofs.hpp"
#include "ranges.hpp"

namespace pqledger::profile {
namespace {

constexpr std::size_t kMostRules = 100;

/// Leaves `field` as it is if the key is absent.
template <typename T, typename Parse>
void amend(const Fields& fields, std::string_view key, T& field, Parse parse) {
  if (fields.has(key)) {
    field = fields.parsed(key, parse);
  }
}

/// Reads the parameters that are declared in `table`, and refuses any key but theirs and `others`.
void read_parameters(const Fields& fields, std::string_view table,
                     std::vector<std::string_view> others, Ledger& ledger) {
  std::vector<const Parameter*> own;
  for (const Parameter& one : parameters()) {
    if (one.table() == table) {
      own.push_back(&one);
      others.push_back(one.own_key());
    }
  }
  fields.allow_only(others);
  for (const Parameter* one : own) {
    if (one->required || fields.has(one->own_key())) {
      one->field.set(ledger, fields.parsed(one->own_key(), [&](const std::string& text) {
        return one->parse(text);
      }));
    }
  }
}

Framing parse_framing(std::string_view name) {
  return static_cast<Framing>(choose("framing", name, kFramings));
}

std::vector<std::string> optional_texts(const Fields& fields, std::string_view key) {
  return fields.has(key) ? fields.texts(key) : std::vector<std::string>{};
}

double read_amount(const Fields& fields, std::string_view key) {
  const double amount = fields.number(key);
  if (amount < 0 || amount > kMostAmount) {
    fields.fail(key, "must be from 0 to 10^12");
  }
  return amount;
}

/// The tables under `key`, by name.
std::vector<std::pair<std::string, Fields>> named_tables(const Fields& fields,
                                                         std::string_view key) {
  std::vector<std::pair<std::string, Fields>> tables;
  if (fields.has(key)) {
    const Fields parent = fields.object(key);
    if (parent.keys().size() > kMostRules) {
      fields.fail(key, fmt::format("has more than {} entries", kMostRules));
    }
    for (const std::string& name : parent.keys()) {
      tables.emplace_back(name, parent.object(name));
    }
  }
  return tables;
}

void read_prices(const Fields& parent, Prices& prices) {
  const Fields fields = parent.object("prices");
  fields.allow_only({"transaction", "signature", "fixed_byte", "witness_byte", "framing_byte",
                     "signature_byte", "key_byte", "floor_byte", "zero_byte", "floor_zero_byte"});
  for (const auto& [key, member] : kPriceKeys) {
    if (fields.has(key)) {
      prices.*member = read_amount(fields, key);
    }
  }
}

void read_budgets(const Fields& root, Ledger& ledger) {
  if (root.has("size")) {
    const Fields size = root.object("size");
    size.allow_only({"unit", "prices"});
    ledger.size_unit = size.text_or("unit", ledger.size_unit);
    if (size.has("prices")) {
      read_prices(size, ledger.size_prices);
    }
  }
  for (const auto& [name, fields] : named_tables(root, "budgets")) {
    fields.allow_only({"limit", "target", "prices"});
    if (name == ledger.size_unit) {
      root.object("budgets").fail(name, "is the block's size; set it with block_size and [size]");
    }
    Budget budget{.name = name};
    amend(fields, "limit", budget.limit, parse_count);
    amend(fields, "target", budget.target, parse_count);
    read_prices(fields, budget.prices);
    ledger.other_budgets.push_back(budget);
  }
}

std::string budget_named(const Fields& fields, std::string_view key, const std::string& name,
                         const Ledger& ledger) {
  std::vector<std::string> names;
  for (const Budget& budget : ledger.budgets()) {
    names.push_back(budget.name);
  }
  if (std::ranges::count(names, name) == 0) {
    fields.fail(key, fmt::format("there is no budget '{}'; use {}", name, in_words(names, "or")));
  }
  return name;
}

std::string optional_budget(const Fields& fields, std::string_view key, const Ledger& ledger) {
  return fields.has(key) ? budget_named(fields, key, fields.text(key), ledger) : "";
}

Cap read_cap(const std::string& name, const Fields& fields, const Ledger& ledger) {
  fields.allow_only({"on", "most", "budget", "rule"});
  Cap cap;
  cap.on = fields.parsed("on", [](const std::string& kind) {
    return static_cast<Cap::On>(choose("kind of cap", kind, kCapKinds));
  });
  cap.budget = optional_budget(fields, "budget", ledger);
  if (!cap.budget.empty() && cap.on != Cap::On::transaction) {
    fields.fail("budget", "applies only to a cap on a transaction; remove it");
  }
  const bool in_bytes = cap.budget.empty() && cap.on != Cap::On::signatures;
  cap.most = fields.parsed("most", in_bytes ? parse_bytes : parse_count);
  cap.rule = fields.text_or("rule", fmt::format("the {} limit", name));
  return cap;
}

Verifier read_verifier(const std::string& name, const Fields& fields, const Ledger& ledger) {
  fields.allow_only(
      {"schemes", "rule", "status", "key", "key_bytes", "signature_bytes", "costs", "free_in"});
  Verifier verifier;
  verifier.schemes = fields.texts("schemes");
  verifier.rule = fields.text_or("rule", name);
  verifier.status = fields.text_or("status", verifier.status);
  amend(fields, "key", verifier.key, parse_key_mode);
  verifier.key_bytes = fields.optional_integer("key_bytes", 1, 1'000'000'000);
  verifier.signature_bytes = fields.optional_integer("signature_bytes", 1, 1'000'000'000);
  if (fields.has("costs")) {
    const Fields costs = fields.object("costs");
    for (const std::string& budget : costs.keys()) {
      verifier.costs[budget_named(costs, budget, budget, ledger)] = read_amount(costs, budget);
    }
  }
  for (const std::string& budget : optional_texts(fields, "free_in")) {
    verifier.free_in.push_back(budget_named(fields, "free_in", budget, ledger));
  }
  return verifier;
}

void read_rules(const Fields& root, Ledger& ledger) {
  for (const auto& [name, fields] : named_tables(root, "caps")) {
    ledger.caps.push_back(read_cap(name, fields, ledger));
  }
  std::set<std::string> schemes;
  for (const auto& [name, fields] : named_tables(root, "verifiers")) {
    ledger.verifiers.push_back(read_verifier(name, fields, ledger));
    for (const std::string& scheme : ledger.verifiers.back().schemes) {
      if (!schemes.insert(name_key(scheme)).second) {
        fields.fail("schemes", fmt::format("{} has a verifier already; keep one", scheme));
      }
    }
  }
}

void read_framing(const Fields& fields, Ledger& ledger) {
  fields.allow_only({"signature", "key", "transaction"});
  amend(fields, "signature", ledger.signature_framing, parse_framing);
  amend(fields, "key", ledger.key_framing, parse_framing);
  amend(fields, "transaction", ledger.transaction_framing, parse_framing);
}

Certificates read_certificates(const Fields& fields) {
  fields.allow_only({"extra", "expansion"});
  const Certificates certificates{fields.optional_integer("extra", 0, kMostCount).value_or(0),
                                  fields.has("expansion") ? fields.number("expansion") : 1};
  if (certificates.expansion < 1 || certificates.expansion > 100) {
    fields.fail("expansion", "must be from 1 to 100");
  }
  return certificates;
}

void read_overhead(const Fields& fields, Ledger& ledger) {
  read_parameters(fields, "overhead",
                  {"quorum", "certificate_each", "bitmap", "aggregated_today", "framing"}, ledger);
  const auto is_set = [&](const char* key) { return fields.has(key) && fields.flag(key); };
  Overhead& overhead = ledger.overhead;
  overhead.certificate_each = is_set("certificate_each");
  overhead.bitmap = is_set("bitmap");
  overhead.aggregated_today = is_set("aggregated_today");
  amend(fields, "quorum", overhead.two_thirds, [](const std::string& name) {
    return choose("quorum", name, std::to_array<std::string_view>({"all", "2/3"})) == 1;
  });
  amend(fields, "framing", overhead.framing, parse_framing);
}

State read_state(const Fields& fields) {
  fields.allow_only({"new_accounts", "account_bytes"});
  return {fields.parsed("new_accounts", parse_share), fields.parsed("account_bytes", parse_bytes)};
}

void read_holdings(const Fields& fields, Holdings& holdings) {
  fields.allow_only({"unit", "count", "batched_cost"});
  holdings.unit = fields.text_or("unit", holdings.unit);
  amend(fields, "count", holdings.count, parse_count);
  if (fields.has("batched_cost")) {
    holdings.batched_cost = fields.positive("batched_cost");
  }
}

void read_levers(const Fields& fields, Ledger& ledger) {
  read_parameters(fields, "levers", {"signature_length", "verify", "compression", "proof"}, ledger);
  Levers& levers = ledger.levers;
  amend(fields, "signature_length", levers.length, parse_signature_length);
  amend(fields, "verify", levers.verify, parse_verify_mode);
  if (fields.has("compression")) {
    read_parameters(fields.object("compression"), "levers.compression", {}, ledger);
  }
  if (fields.has("proof")) {
    levers.proof = read_proof(fields.object("proof"));
  }
}

void read_tables(const Fields& root, Ledger& ledger) {
  read_budgets(root, ledger);
  ledger.unit = optional_budget(root, "unit", ledger);
  ledger.fee_unit = optional_budget(root, "fee_unit", ledger);
  read_rules(root, ledger);
  if (root.has("framing")) {
    read_framing(root.object("framing"), ledger);
  }
  if (root.has("certificates")) {
    ledger.certificates = read_certificates(root.object("certificates"));
  }
  if (root.has("overhead")) {
    read_overhead(root.object("overhead"), ledger);
  }
  if (root.has("state")) {
    ledger.state = read_state(root.object("state"));
  }
  if (root.has("holdings")) {
    read_holdings(root.object("holdings"), ledger.holdings);
  }
  if (root.has("levers")) {
    read_levers(root.object("levers"), ledger);
  }
}

}  // namespace

Proof read_proof(const Fields& fields) {
  fields.allow_only({"name", "source", "schemes", "size", "signatures", "signatures_per_s"});
  Proof proof;
  proof.name = fields.text_or("name", "a proof");
  proof.source = fields.text_or("source", "");
  proof.schemes = optional_texts(fields, "schemes");
  proof.bytes = fields.parsed("size", parse_bytes);
  proof.signatures = fields.optional_integer("signatures", 1, kMostAmount);
  if (fields.has("signatures_per_s")) {
    proof.signatures_per_s = fields.positive("signatures_per_s");
  }
  return proof;
}

Ledger read_ledger(const Tree& tree, const std::string& file) {
  const Fields fields(tree, file);
  Ledger ledger;
  read_parameters(fields, "", {"name",          "summary",   "source",   "as_of",        "notes",
                               "cut_when_full", "unit",      "fee_unit", "key",          "baseline",
                               "size",          "budgets",   "framing",  "certificates", "overhead",
                               "caps",          "verifiers", "state",    "holdings",     "levers"},
                  ledger);
  ledger.name = fields.text_or("name", file_label(file));
  ledger.summary = fields.text_or("summary", "");
  ledger.source = fields.text_or("source", "");
  ledger.as_of = fields.text_or("as_of", "");
  ledger.notes = optional_texts(fields, "notes");
  ledger.cut_when_full = fields.has("cut_when_full") && fields.flag("cut_when_full");
  amend(fields, "key", ledger.key, parse_key_mode);
  ledger.baseline = fields.text("baseline");
  read_tables(fields, ledger);
  if (const auto range = first_out_of_range(ledger)) {
    fields.fail(range->key, range->complaint());
  }
  return ledger;
}

}  // namespace pqledger::profile
