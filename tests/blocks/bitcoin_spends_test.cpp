#include <gtest/gtest.h>

#include "reading.hpp"

namespace pqledger::blocks {
namespace {

using made::ecdsa;
using made::filler;
using made::key;
using made::multisig;
using made::push;
using made::unhex;

Transaction record_of(const made::Tx& transaction) {
  const Outcome outcome = outcome_of(made::MadeBlock({transaction}).raw());
  EXPECT_EQ(outcome.summary.error, "");
  return outcome.blocks.at(0).transactions.at(1);
}

std::string control_block() { return "\xC1" + filler(64); }

TEST(BitcoinSpends, P2wpkhOf438WeightUnitsKeeps85Bytes) {
  const Transaction record = record_of(made::p2wpkh());
  EXPECT_EQ(record.bytes, 192);
  EXPECT_EQ(4 * record.bytes - 3 * record.witness_bytes, 438);
  EXPECT_EQ(record.kept_bytes, 85);
  EXPECT_EQ(record.kept_witness_bytes, 3);
  EXPECT_EQ(record.credentials.signature_bytes, 72);
}

/// One input and one output take 82 bytes, and 3 of witness for marker, flag and item count. The
/// rest of what is kept is worked by hand.
struct SpendCase {
  made::In input;
  std::string kind;
  int signatures;
  int keys;
  int script_kept;
  int witness_kept;
};

TEST(BitcoinSpends, EachKindKeepsAllButItsSignaturesAndKeys) {
  const std::string empty = push("");
  const std::string tapscript = push(filler(32)) + "\xAC";
  const std::vector<SpendCase> cases{
      {{push(ecdsa())}, "P2PK", 1, 1, 0, 0},
      {{push(ecdsa()) + push(key())}, "P2PKH", 1, 1, 0, 0},
      {{push(ecdsa()) + push("\x04" + filler(64))}, "P2PKH", 1, 1, 0, 0},
      // Bare: the keys are in the spent output.
      {{empty + push(ecdsa()) + push(ecdsa())}, "multisig", 2, 2, 1, 0},
      // OP_0, and a push of `2 3 CHECKMULTISIG`, which no longer needs PUSHDATA1.
      {{empty + push(ecdsa()) + push(ecdsa()) + push(multisig(2, 3))}, "multisig", 2, 3, 5, 0},
      // The scriptSig's length falls from three bytes to one.
      {{empty + push(ecdsa()) + push(multisig(1, 15))}, "multisig", 1, 15, 5, 0},
      {{"", {"", ecdsa(), ecdsa(), multisig(2, 3)}}, "multisig", 2, 3, 0, 5},
      {{"", {"", ecdsa(), multisig(1, 15)}}, "multisig", 1, 15, 0, 5},
      {{push(unhex("0014") + filler(20)), {ecdsa(), key()}}, "nested P2WPKH", 1, 1, 23, 0},
      {{push(unhex("0020") + filler(32)), {"", ecdsa(), multisig(1, 2)}}, "multisig", 1, 2, 35, 5},
      // IF key ELSE key ENDIF CHECKSIG, and the item that picks a branch.
      {{"",
        {ecdsa(), "\x01", unhex("63") + push(key()) + unhex("67") + push(key()) + unhex("68ac")}},
       "other script",
       1,
       2,
       0,
       2 + 5},
      {{"", {filler(64)}}, "Taproot key path", 1, 1, 0, 0},
      // The annex stays.
      {{"", {filler(65), unhex("500102")}}, "Taproot key path", 1, 1, 0, 4},
      {{"", {filler(64), tapscript, control_block()}}, "Taproot script path", 1, 1, 0, 2 + 66},
      // Two of three, with CHECKSIGADD.
      {{"",
        {filler(64), "", filler(65),
         tapscript + push(filler(32)) + "\xBA" + push(filler(32)) + unhex("ba529c"),
         control_block()}},
       "Taproot script path",
       2,
       3,
       0,
       1 + 6 + 66},
      // An inscription stays, with its pushes that have the size of a key or a signature.
      {{"",
        {filler(64),
         tapscript + unhex("0063") + push(filler(32)) + push(key()) + push(filler(64)) +
             unhex("68"),
         control_block()}},
       "Taproot script path",
       1,
       1,
       0,
       1 + (1 + 2 + 33 + 34 + 65 + 1) + 66}};
  for (const SpendCase& each : cases) {
    SCOPED_TRACE(&each - cases.data());
    const Transaction record = record_of({{each.input}});
    EXPECT_EQ(record.kind, each.kind);
    EXPECT_EQ(record.credentials.signatures, each.signatures);
    EXPECT_EQ(record.credentials.keys, each.keys);
    EXPECT_EQ(record.kept_witness_bytes, 3 + each.witness_kept);
    EXPECT_EQ(record.kept_bytes - record.kept_witness_bytes, 82 + each.script_kept);
  }
}

TEST(BitcoinSpends, EveryInputGainsAnItemCountAndManyItemsLengthenIt) {
  const Transaction mixed =
      record_of({{made::p2pkh().inputs[0], {unhex("51")}, made::p2wpkh().inputs[0]}});
  EXPECT_EQ(mixed.kind, "mixed inputs");
  EXPECT_EQ(mixed.kept_witness_bytes, 2 + 3);
  EXPECT_EQ(mixed.kept_bytes, 82 + 42 + 41 + 5);

  // 126 signatures, 126 keys, the script and the control block are 254 items.
  made::In input{.witness = std::vector(126, filler(64))};
  input.witness.insert(input.witness.end(), {unhex("51"), control_block()});
  EXPECT_EQ(record_of({{input}}).kept_witness_bytes, 2 + 3 + 2 + 66);
}

TEST(BitcoinSpends, CoinbasesAndUnsignedTransactionsAreUnchanged) {
  const Outcome outcome = outcome_of(
      made::MadeBlock({{{{push(key())}}}, {{{"", {push(filler(32)) + "\xAC", control_block()}}}}})
          .raw());
  const Block& block = outcome.blocks.at(0);
  EXPECT_EQ(block.overhead_bytes, 81);
  EXPECT_EQ(outcome.number("taproot_script_path_inputs"), 1);
  ASSERT_EQ(block.transactions.size(), 3);
  for (const Transaction& record : block.transactions) {
    EXPECT_EQ(record.is_coinbase, &record == block.transactions.data());
    EXPECT_EQ(record.credentials.keys, 0);
    EXPECT_EQ(record.kept_bytes, record.bytes);
    EXPECT_EQ(record.kept_witness_bytes, record.witness_bytes);
  }
}

TEST(BitcoinSpends, OnlyStrictDerIsASignature) {
  const auto found = [](const std::string& digits) {
    return record_of({{{push(unhex(digits))}}}).credentials.signatures == 1;
  };
  EXPECT_TRUE(found("300602010102010101"));
  EXPECT_TRUE(found("30070202008002010101"));
  EXPECT_FALSE(found("30070202007f02010101"));  // Padded.
  EXPECT_FALSE(found("300602010102018001"));    // Negative.
  EXPECT_FALSE(found("300602000202010101"));    // Empty.
  EXPECT_FALSE(found("300702010102010101"));    // No sighash byte.
  EXPECT_FALSE(found("300602ff0102010101"));    // Past the end.
}

TEST(BitcoinSpends, OutputsThatShowAKeyAreExposed) {
  made::Tx transaction = made::p2wpkh();
  transaction.outputs = {{1, push(key()) + "\xAC"},
                         {2, push("\x04" + filler(64)) + "\xAC"},
                         {4, multisig(1, 3)},
                         {8, unhex("5120") + filler(32)},
                         {16, unhex("0020") + filler(32)},
                         {32, unhex("76a914") + filler(20) + unhex("88ac")},
                         {64, unhex("6a") + push(key())},
                         {128, unhex("5220") + filler(32)},
                         {256, ""}};
  const Transaction record = record_of(transaction);
  EXPECT_EQ(record.output_value, 511);
  EXPECT_EQ(record.exposed_value, 15);
}

}  // namespace
}  // namespace pqledger::blocks
