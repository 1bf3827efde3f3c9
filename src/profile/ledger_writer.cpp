#include <fmt/core.h>

#include "profile/ledger_tree.hpp"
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

Tree tree_of(const Overhead& overhead) {
  return {Object{{"header_bytes", {overhead.header_bytes}},
                 {"validators", {overhead.validators}},
                 {"most_validators", or_null(overhead.most_validators)},
                 {"voter_share", {overhead.voter_share}},
                 {"most_voters", or_null(overhead.most_voters)},
                 {"quorum", {std::string(overhead.two_thirds ? "2/3" : "all")}},
                 {"certificate_each", {overhead.certificate_each}},
                 {"bitmap", {overhead.bitmap}},
                 {"aggregated_today", {overhead.aggregated_today}},
                 {"rounds", {overhead.rounds}},
                 {"votes_heard", {overhead.votes_heard}},
                 {"vote_bytes", {overhead.vote_bytes}},
                 {"framing", tree_of(overhead.framing)},
                 {"reserved_bytes", {overhead.reserved_bytes}},
                 {"reserved_bytes_per_vote", {overhead.reserved_bytes_per_vote}}}};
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

Tree tree_of(const Levers& levers) {
  const Compression& rates = levers.compression;
  const Object compression{
      {"signature", {rates.signature}}, {"key", {rates.key}}, {"fixed", {rates.fixed}}};
  return {Object{{"signature_length", {to_string(levers.length)}},
                 {"verify", {to_string(levers.verify)}},
                 {"key_reuse", {levers.key_reuse}},
                 {"compression", {compression}},
                 {"witness_discount", or_null(levers.witness_discount)},
                 {"aggregation_rate", {levers.aggregation_rate}},
                 {"proof", tree_or_null(levers.proof)},
                 {"migrated", {levers.migrated}}}};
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
  return {Object{{"name", {ledger.name}},
                 {"summary", {ledger.summary}},
                 {"source", {ledger.source}},
                 {"as_of", {ledger.as_of}},
                 {"notes", list_of(ledger.notes)},
                 {"block_size", {ledger.block_bytes}},
                 {"interval", {ledger.interval_s}},
                 {"cut_when_full", {ledger.cut_when_full}},
                 {"unit", text_or_null(ledger.unit)},
                 {"fee_unit", text_or_null(ledger.fee_unit)},
                 {"fixed_bytes", {ledger.fixed_bytes}},
                 {"witness_bytes", {ledger.witness_bytes}},
                 {"address_bytes", {ledger.address_bytes}},
                 {"signatures", {ledger.signatures}},
                 {"key", {to_string(ledger.key)}},
                 {"baseline", {ledger.baseline}},
                 {"cores", {ledger.cores}},
                 {"uplink", {fmt::format("{}bit/s", ledger.uplink_bits_per_s)}},
                 {"propagation_share", {ledger.propagation_share}},
                 {"size", {size}},
                 {"budgets", {budgets}},
                 {"framing", {framing}},
                 {"certificates", tree_or_null(ledger.certificates)},
                 {"overhead", tree_of(ledger.overhead)},
                 {"caps", numbered_tables(ledger.caps)},
                 {"verifiers", numbered_tables(ledger.verifiers)},
                 {"state", tree_or_null(ledger.state)},
                 {"holdings", tree_of(ledger.holdings)},
                 {"levers", tree_of(ledger.levers)}}};
}

}  // namespace pqledger::profile
