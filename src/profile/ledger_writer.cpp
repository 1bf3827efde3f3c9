#include <cmath>

#include <fmt/core.h>

#include "profile/ledger_tree.hpp"
#include "profile/parameters.hpp"
#include "ranges.hpp"

namespace pqledger::profile {
namespace {

using Object = Tree::Object;

Tree list_of(const std::vector<std::string>& texts) {
  Tree::Array items;
  for (const std::string& text : texts) {
    items.push_back({text});
  }
  return {items};
}

Tree text_or_null(const std::string& text) { return text.empty() ? Tree{} : Tree{text}; }

Tree tree_of(Quantity quantity, double value) {
  if (quantity == Quantity::bit_rate) {
    return {exact_quantity(quantity, value)};
  }
  return is_whole(quantity) ? Tree{static_cast<std::int64_t>(std::llround(value))} : Tree{value};
}

/// `members`, and the parameters that are declared in `table`.
Tree with_parameters(const Ledger& ledger, std::string_view table, Object members) {
  for (const Parameter& one : parameters()) {
    if (one.table() == table) {
      const auto value = one.field.get(ledger);
      members.push_back(
          {std::string(one.own_key()), value ? tree_of(one.quantity, *value) : Tree{}});
    }
  }
  return {std::move(members)};
}

Tree tree_of(Framing framing) {
  return {std::string(kFramings.at(static_cast<std::size_t>(framing)))};
}

Tree tree_of(const Prices& prices) {
  Object object;
  for (const auto& [key, member] : kPriceKeys) {
    object.push_back({key, {prices.*member}});
  }
  return {object};
}

Tree tree_of(const Budget& budget) {
  return {Object{{"limit", or_null(budget.limit)},
                 {"target", or_null(budget.target)},
                 {"prices", tree_of(budget.prices)}}};
}

Tree tree_of(const Cap& cap) {
  return {Object{{"on", {std::string(kCapKinds.at(static_cast<std::size_t>(cap.on)))}},
                 {"most", {cap.most}},
                 {"budget", text_or_null(cap.budget)},
                 {"rule", {cap.rule}}}};
}

Tree tree_of(const Verifier& verifier) {
  Object costs;
  for (const auto& [budget, cost] : verifier.costs) {
    costs.push_back({budget, {cost}});
  }
  return {Object{{"schemes", list_of(verifier.schemes)},
                 {"rule", {verifier.rule}},
                 {"status", {verifier.status}},
                 {"key", verifier.key ? Tree{to_string(*verifier.key)} : Tree{}},
                 {"key_bytes", or_null(verifier.key_bytes)},
                 {"signature_bytes", or_null(verifier.signature_bytes)},
                 {"costs", {costs}},
                 {"free_in", list_of(verifier.free_in)}}};
}

Tree tree_of(const Certificates& certificates) {
  return {Object{{"extra", {certificates.extra}}, {"expansion", {certificates.expansion}}}};
}

Tree overhead_tree(const Ledger& ledger) {
  const Overhead& overhead = ledger.overhead;
  return with_parameters(ledger, "overhead",
                         {{"quorum", {std::string(overhead.two_thirds ? "2/3" : "all")}},
                          {"certificate_each", {overhead.certificate_each}},
                          {"bitmap", {overhead.bitmap}},
                          {"aggregated_today", {overhead.aggregated_today}},
                          {"framing", tree_of(overhead.framing)}});
}

Tree tree_of(const State& state) {
  return {Object{{"new_accounts", {state.new_accounts}}, {"account_bytes", {state.account_bytes}}}};
}

Tree tree_of(const Holdings& holdings) {
  return {Object{{"unit", {holdings.unit}},
                 {"count", or_null(holdings.count)},
                 {"batched_cost", or_null(holdings.batched_cost)}}};
}

Tree tree_of(const Proof& proof) {
  return {Object{{"name", {proof.name}},
                 {"source", {proof.source}},
                 {"schemes", list_of(proof.schemes)},
                 {"size", {proof.bytes}},
                 {"signatures", or_null(proof.signatures)},
                 {"signatures_per_s", or_null(proof.signatures_per_s)}}};
}

template <typename T>
Tree tree_or_null(const std::optional<T>& value) {
  return value ? tree_of(*value) : Tree{};
}

Tree levers_tree(const Ledger& ledger) {
  const Levers& levers = ledger.levers;
  return with_parameters(ledger, "levers",
                         {{"signature_length", {to_string(levers.length)}},
                          {"verify", {to_string(levers.verify)}},
                          {"compression", with_parameters(ledger, "levers.compression", {})},
                          {"proof", tree_or_null(levers.proof)}});
}

/// The names of caps and verifiers matter only to `extends`. These sort in the order of the list.
template <typename T>
Tree numbered_tables(const std::vector<T>& items) {
  Object object;
  for (const T& item : items) {
    object.push_back({fmt::format("{:03}", object.size() + 1), tree_of(item)});
  }
  return {object};
}

}  // namespace

Tree to_tree(const Ledger& ledger) {
  Object budgets;
  for (const Budget& budget : ledger.other_budgets) {
    budgets.push_back({budget.name, tree_of(budget)});
  }
  const Object size{{"unit", {ledger.size_unit}}, {"prices", tree_of(ledger.size_prices)}};
  const Object framing{{"signature", tree_of(ledger.signature_framing)},
                       {"key", tree_of(ledger.key_framing)},
                       {"transaction", tree_of(ledger.transaction_framing)}};
  return with_parameters(ledger, "",
                         {{"name", {ledger.name}},
                          {"summary", {ledger.summary}},
                          {"source", {ledger.source}},
                          {"as_of", {ledger.as_of}},
                          {"notes", list_of(ledger.notes)},
                          {"cut_when_full", {ledger.cut_when_full}},
                          {"unit", text_or_null(ledger.unit)},
                          {"fee_unit", text_or_null(ledger.fee_unit)},
                          {"key", {to_string(ledger.key)}},
                          {"baseline", {ledger.baseline}},
                          {"size", {size}},
                          {"budgets", {budgets}},
                          {"framing", {framing}},
                          {"certificates", tree_or_null(ledger.certificates)},
                          {"overhead", overhead_tree(ledger)},
                          {"caps", numbered_tables(ledger.caps)},
                          {"verifiers", numbered_tables(ledger.verifiers)},
                          {"state", tree_or_null(ledger.state)},
                          {"holdings", tree_of(ledger.holdings)},
                          {"levers", levers_tree(ledger)}});
}

}  // namespace pqledger::profile
