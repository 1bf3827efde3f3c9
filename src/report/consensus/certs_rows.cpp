#include "consensus/certs_rows.hpp"

#include <algorithm>
#include <functional>

#include <fmt/core.h>

#include "interval_columns.hpp"
#include "table_builder.hpp"

namespace pqledger::report {
namespace {

using document::Value;

/// One of the two is set.
struct ListedCertificate {
  const certs::Row* own = nullptr;
  const certs::Published* other = nullptr;
  std::int64_t validators = 0;
  std::int64_t signers = 0;
};

/// A figure that holds for any count stands at each count that was asked for and that its scheme
/// allows, or else at its limit.
std::vector<ListedCertificate> list_certificates(const certs::Results& results) {
  std::vector<ListedCertificate> listed;
  listed.reserve(results.rows.size());
  for (const certs::Row& row : results.rows) {
    listed.push_back({.own = &row, .validators = row.validators, .signers = row.signers});
  }
  for (const certs::Published& row : results.published) {
    const std::size_t before = listed.size();
    for (const std::int64_t validators : results.plan.validators) {
      if (!row.signers && validators <= row.most_signers.value_or(validators)) {
        listed.push_back({nullptr, &row, validators, signers_of(results.plan.quorum, validators)});
      }
    }
    if (listed.size() == before) {
      const std::int64_t count = row.signers ? *row.signers : *row.most_signers;
      listed.push_back({nullptr, &row, count, count});
    }
  }
  return listed;
}

Value no_figure(const certs::Published& /*row*/) { return {}; }

}  // namespace

double traffic_bytes(const certs::Row& row) {
  return row.sent_bytes * static_cast<double>(row.signers);
}

double verify_per_signer_us(const certs::Row& row) {
  return row.verify_us.value / static_cast<double>(row.signers);
}

document::Table certs_rows_table(const certs::Results& results) {
  using certs::Published;
  using certs::Row;
  using Listed = ListedCertificate;
  const std::vector<Listed> listed = list_certificates(results);
  TableBuilder<Listed> table(listed, "rows", "Certificates", "as each row's source says");
  const auto field = [&](const std::string& key, const std::function<Value(const Row&)>& own,
                         const std::function<Value(const Published&)>& other = no_figure) {
    table.field(key, [&](const Listed& row) {
      return row.own != nullptr ? own(*row.own) : other(*row.other);
    });
  };
  const auto theirs = [&](const std::string& key, auto Published::* member) {
    table.field(key, [&](const Listed& row) {
      return row.other != nullptr ? to_value(row.other->*member) : Value{};
    });
  };
  const auto ceremony = [&](const std::string& key,
                            const std::function<Value(const certs::Ceremony&)>& cell) {
    field(key, [&](const Row& row) { return row.ceremony ? cell(*row.ceremony) : Value{}; });
  };
  const auto their_size = [](const Published& row) { return row.signature_bytes; };

  field(
      "kind", [](const Row& row) { return to_string(row.design.kind); },
      [](const Published& row) { return to_string(row.kind); });
  field("scheme", [](const Row& row) { return row.design.scheme.name; }, &Published::scheme);
  table.field("validators", &Listed::validators).field("signers", &Listed::signers);
  field("signature_bytes", [](const Row& row) { return amount(row.signature_bytes); }, their_size);
  field(
      "certificate_bytes", [](const Row& row) { return amount(row.certificate_bytes); },
      their_size);
  field(
      "verify_us", [](const Row& row) { return row.verify_us.value; },
      [](const Published& row) { return to_value(row.verify_us); });
  add_ends(table, "verify", "_us", [](const Listed& row) {
    return row.own != nullptr ? std::optional(row.own->verify_us) : std::nullopt;
  });
  field(
      "source", [](const Row& row) { return to_string(row.source); },
      [](const Published& row) { return to_string(row.source); });
  field("provider", [](const Row& row) { return row.design.provider; });
  field("provider_version", [](const Row& row) { return row.design.provider_version; });
  field("status", [](const Row& row) { return row.design.scheme.status; });
  field("keys_prepared", [](const Row& row) { return row.design.keys_prepared; });
  field("batched", [](const Row& row) { return row.design.batched; });
  field("verify_per_signer_us", verify_per_signer_us);
  field("threads", [&](const Row& row) {
    return row.parallel_verify_us ? to_value(results.plan.threads) : Value{};
  });
  field("parallel_verify_us", [](const Row& row) { return to_value(row.parallel_verify_us); });
  add_ends(table, "parallel_verify", "_us", [](const Listed& row) {
    return row.own != nullptr ? row.own->parallel_verify_us : std::nullopt;
  });
  field("sign_us", &Row::sign_us);
  field("sent_bytes", [](const Row& row) { return amount(row.sent_bytes); });
  field("traffic_bytes", [](const Row& row) { return amount(traffic_bytes(row)); });
  for (std::size_t i = 0; i < certs::Ceremony{}.rounds.size(); ++i) {
    ceremony(fmt::format("round{}_bytes", i + 1),
             [i](const certs::Ceremony& made) { return amount(made.rounds.at(i).sent_bytes); });
    ceremony(fmt::format("round{}_us", i + 1),
             [i](const certs::Ceremony& made) { return made.rounds.at(i).signer_us; });
  }
  ceremony("combine_us", &certs::Ceremony::combine_us);
  ceremony("dealer_us", [](const certs::Ceremony& made) { return to_value(made.dealer_us); });
  field(
      "most_signers", [](const Row& row) { return to_value(row.design.most_validators); },
      [](const Published& row) { return to_value(row.most_signers); });
  theirs("signatures_per_s", &Published::signatures_per_s);
  theirs("remark", &Published::remark);
  theirs("reference", &Published::reference);
  theirs("as_of", &Published::date);
  return table.build(Audience::machines);
}

}  // namespace pqledger::report
