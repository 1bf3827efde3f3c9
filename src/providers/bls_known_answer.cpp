#include <algorithm>

#include "base/hex.hpp"
#include "bls.hpp"
#include "providers/aggregate.hpp"

namespace pqledger::providers {
namespace bls_records {
namespace {

using crypto::bls12_381::Core;
using crypto::bls12_381::Group;

Outcome expect(bool holds, const char* otherwise) {
  return holds ? Outcome{} : Outcome{Outcome::Kind::failed, otherwise};
}

Outcome expect_verdict(bool verdict, const Fields& record) {
  return expect(verdict == record.flag("valid"),
                verdict ? "an invalid one is accepted" : "a valid one is rejected");
}

Bytes hex_in(const Fields& record, std::string_view key, const Tree& value) {
  const auto* text = std::get_if<std::string>(&value.value);
  if (text == nullptr) {
    record.fail(key, "expected hexadecimal text");
  }
  try {
    return from_hex(*text);
  } catch (const InputError& error) {
    record.fail(key, error.what());
  }
}

const Tree::Array& list_in(const Fields& record, std::string_view key, const Tree& value) {
  const auto* items = std::get_if<Tree::Array>(&value.value);
  if (items == nullptr) {
    record.fail(key, "expected a list");
  }
  return *items;
}

Bytes hex(const Fields& record, std::string_view key) {
  return hex_in(record, key, record.at(key));
}

std::vector<Bytes> hex_list(const Fields& record, std::string_view key) {
  std::vector<Bytes> list;
  for (const Tree& item : list_in(record, key, record.at(key))) {
    list.push_back(hex_in(record, key, item));
  }
  return list;
}

std::vector<ByteView> views(const std::vector<Bytes>& list) { return {list.begin(), list.end()}; }

/// Nothing for null, which says that the operation must fail. A missing field is an error.
std::optional<Bytes> expected_signature(const Fields& record) {
  const std::vector<std::string> keys = record.keys();
  if (!record.has("signature") && std::ranges::count(keys, "signature") > 0) {
    return std::nullopt;
  }
  return hex(record, "signature");
}

void append_element(Bytes& out, const Fields& record, std::string_view key, const Tree& element) {
  for (const Tree& part : list_in(record, key, element)) {
    const Bytes bytes = hex_in(record, key, part);
    out.insert(out.end(), bytes.begin(), bytes.end());
  }
}

Bytes point_in(const Fields& record, std::string_view key) {
  const Fields point = record.object(key);
  Bytes bytes;
  append_element(bytes, point, "x", point.at("x"));
  append_element(bytes, point, "y", point.at("y"));
  return bytes;
}

Outcome check_sign(const Signer& signer, const Core& core, const Fields& record) {
  const Bytes secret_key = hex(record, "secret_key");
  const Bytes message = hex(record, "message");
  const Bytes context = record.has("context") ? hex(record, "context") : Bytes{};
  const Bytes randomness = record.has("randomness") ? hex(record, "randomness") : Bytes{};
  const std::optional<Bytes> expected = expected_signature(record);
  Bytes signature(crypto::bls12_381::Signature{}.size());
  try {
    signature.resize(signer.load(secret_key)->sign(message, context, randomness, signature));
  } catch (const InputError& error) {
    return expect(!expected, error.what());
  }
  if (signature != expected) {
    return expect(false, expected ? "signing gives other bytes" : "signing does not fail");
  }
  crypto::bls12_381::SecretKey secret{};
  std::ranges::copy(secret_key, secret.begin());
  const auto derived = core.public_key(secret);
  const Bytes public_key =
      record.has("public_key") ? hex(record, "public_key") : Bytes(derived.begin(), derived.end());
  return expect(signer.verify(public_key, message, context, signature),
                "the record's signature does not verify");
}

Outcome check_decode(const Core& core, const Fields& record) {
  const std::string group = record.text("group");
  if (group != "G1" && group != "G2") {
    record.fail("group", "'" + group + "' is no group; use G1 or G2");
  }
  return expect_verdict(
      core.is_member(group == "G1" ? Group::g1 : Group::g2, hex(record, "encoding")), record);
}

Outcome check_hash(const Core& core, const Fields& record) {
  const auto steps = core.hash_steps(hex(record, "message"), hex(record, "dst"));
  Bytes u;
  for (const Tree& element : list_in(record, "u", record.at("u"))) {
    append_element(u, record, "u", element);
  }
  const Bytes q0 = point_in(record, "q0");
  const Bytes q1 = point_in(record, "q1");
  if (steps.point != point_in(record, "point")) {
    return expect(false, "hashing gives another point");
  }
  return expect(steps.u.empty() || (steps.u == u && steps.q0 == q0 && steps.q1 == q1),
                "hashing gives another u, q0 or q1");
}

Outcome check_expand(const Core& core, const Fields& record) {
  const Bytes expected = hex(record, "output");
  const auto output = core.expand(hex(record, "message"), hex(record, "dst"),
                                  static_cast<std::size_t>(record.integer("length", 0, 8160)));
  return output ? expect(output == expected, "expanding gives other bytes")
                : Outcome{Outcome::Kind::skipped, "its main interface has no expand_message_xmd"};
}

}  // namespace
}  // namespace bls_records

Outcome run_bls_known_answer(const Signer& signer, const Fields& record) {
  using namespace bls_records;
  const Core& core = *bls_core_of(signer);
  const Aggregator& aggregator = *aggregator_of(signer);
  const std::string kind = record.text("kind");
  if (kind == "sign") {
    return check_sign(signer, core, record);
  }
  if (kind == "aggregate") {
    return expect(
        aggregator.aggregate(views(hex_list(record, "signatures"))) == expected_signature(record),
        "aggregating gives another result");
  }
  if (kind == "aggregate_verify") {
    return expect_verdict(
        aggregator.aggregate_verify(views(hex_list(record, "public_keys")),
                                    views(hex_list(record, "messages")), hex(record, "signature")),
        record);
  }
  if (kind == "fast_aggregate_verify") {
    return expect_verdict(
        aggregator.fast_aggregate_verify(views(hex_list(record, "public_keys")),
                                         hex(record, "message"), hex(record, "signature")),
        record);
  }
  if (kind == "decode") {
    return check_decode(core, record);
  }
  if (kind == "hash_to_g2") {
    return check_hash(core, record);
  }
  if (kind == "expand_message_xmd") {
    return check_expand(core, record);
  }
  record.fail(
      "kind",
      "'" + kind +
          "' is no test of this scheme; use keygen, sign, verify, aggregate, aggregate_verify, "
          "fast_aggregate_verify, decode, hash_to_g2 or expand_message_xmd");
}

}  // namespace pqledger::providers
