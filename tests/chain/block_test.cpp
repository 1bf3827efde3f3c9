#include "chain/block.hpp"

#include <gmock/gmock.h>

#include "base/hex.hpp"
#include "chain/wallet.hpp"
#include "support/errors.hpp"

namespace pqledger::chain {
namespace {

/// A transaction with no real key or signature: an encoding does not look inside them.
Bytes patterned_transaction(const Rules& rules, std::size_t signature_bytes) {
  const Bytes sender(rules.key_bytes(), 0xAA);
  const Bytes recipient(rules.key_bytes(), 0xBB);
  return encode_transaction(rules, encode_body(rules, {sender, recipient, 0x0102, 3}), sender,
                            Bytes(signature_bytes, 0xCC));
}

Bytes patterned_block(const Rules& rules) {
  Header header{.height = 7, .timestamp = 0x0809};
  header.parent.fill(0x11);
  return encode_block(rules, header, std::vector(2, patterned_transaction(rules, 64)));
}

TEST(Encoding, ThePrototypeHasThePapersSizes) {
  struct Row {
    const char* scheme;
    std::size_t signature_bytes;
    std::size_t block_bytes;
  };
  for (const Row& row : {Row{"ML-DSA-44", 2420, 5'092'084}, Row{"ML-DSA-65", 3309, 7'261'084},
                         Row{"ML-DSA-87", 4627, 9'859'084},
                         Row{"FN-DSA-512", 655, 2'497'144 - 60}}) {  // Its mean is 655.06.
    const auto signer = open_signer(row.scheme);
    const Rules rules(*signer, Layout::prototype);
    const std::vector transactions(1000, patterned_transaction(rules, row.signature_bytes));
    EXPECT_EQ(encode_block(rules, {}, transactions).size(), row.block_bytes) << row.scheme;
  }
}

TEST(Encoding, HashesAreThoseOfTheDocumentedFields) {
  // From Python's struct and hashlib, following docs/chain.md.
  const auto signer = open_signer("Ed25519");
  const auto hash_under = [&](Layout layout, KeyMode key) {
    const Rules rules(*signer, layout, key);
    return to_hex(decode_block(rules, patterned_block(rules)).value().hash);
  };
  EXPECT_EQ(hash_under(Layout::prototype, KeyMode::carried),
            "1df039e8d7c327067f3e400ffea0546f0014e799117e69ab91a44140f6e4ac71");
  EXPECT_EQ(hash_under(Layout::compact, KeyMode::carried),
            "13abf725f45ddad840b886950e7e740e63c84f2777d012b3d4077595f2a8a1b0");
  EXPECT_EQ(hash_under(Layout::compact, KeyMode::stored),
            "639aee79b3e09c6550d5aa64a3601df9e233dd526db11de4798551593e8d2b19");
}

TEST(Encoding, WhateverDecodesEncodesToTheSameBytes) {
  const auto signer = open_signer("Ed25519");
  const Rules rules(*signer, Layout::prototype);
  const Bytes valid = patterned_block(rules);
  std::size_t refused = 0;
  for (std::size_t at = 0; at < valid.size(); ++at) {
    Bytes block = valid;
    block[at] ^= 1U;
    const auto view = decode_block(rules, block);
    if (!view) {
      ++refused;
      continue;
    }
    std::vector<Bytes> transactions;
    for (const TransactionView& one : view->transactions) {
      transactions.push_back(encode_transaction(
          rules, encode_body(rules, {one.sender, one.recipient, one.amount, one.nonce}), one.key,
          one.signature));
    }
    Bytes again = encode_block(rules, view->header, transactions);
    std::ranges::copy(view->hash, again.begin() + 44);
    EXPECT_EQ(again, block) << at;
  }
  EXPECT_EQ(refused, 8 + 2 * 4 * 8);  // The count, and four lengths in each transaction.
}

TEST(Encoding, RefusesImpossibleLengths) {
  const auto signer = open_signer("Ed25519");
  for (const Layout layout : {Layout::compact, Layout::prototype}) {
    const Rules rules(*signer, layout);
    for (const std::size_t length : {0, 65}) {
      EXPECT_FALSE(decode_block(
          rules,
          encode_block(rules, {}, std::vector<Bytes>{patterned_transaction(rules, length)})));
    }
    Bytes block = patterned_block(rules);
    std::fill_n(block.begin() + 76, 8, 0xFF);  // The count.
    EXPECT_FALSE(decode_block(rules, block));
    EXPECT_REFUSED(encode_body(rules, {Bytes(31), Bytes(32)}), "has 32 bytes, not 31");
  }
}

TEST(Recovery, FindsTheKeyOfASignatureWorkedByHand) {
  // With d = 1 and k = 1: Q = G, r = x(G) and s = z + r mod n, for z = SHA-256 of the message.
  const std::string x = "79be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798";
  const auto signer = open_signer("ECDSA-secp256k1");
  const Bytes message{'a', 'b', 'c'};
  const std::string s = "34367d3e88de8b9696e1a3742c352d2bf7f08198149d033a4e31223038c1ec04";
  const std::string twin =
      "cbc982c177217469691e5c8bd3cad2d2c2be5b4e9aab9d0171a13c5c9774553d";  // n - s
  Bytes key(33);
  ASSERT_TRUE(signer->recover(message, {}, from_hex(x + s + "00"), key));
  EXPECT_EQ(to_hex(key), "02" + x);
  EXPECT_FALSE(signer->recover(message, {}, from_hex(x + twin + "01"), key));
  EXPECT_FALSE(signer->recover(message, {}, from_hex(x + s + "04"), key));
  EXPECT_FALSE(signer->recover(message, {}, from_hex(x + s), key));
  EXPECT_FALSE(signer->recover(message, {}, {}, key));
}

TEST(Recovery, IsAbsentUnlessTheSignerSaysOtherwise) {
  const auto signer = open_signer("ECDSA-P256");  // The scheme has the form; OpenSSL does not.
  EXPECT_EQ(Rules(*signer, Layout::compact, KeyMode::recovered).key(), KeyMode::carried);
  Bytes signature(72);
  EXPECT_REFUSED(
      signer->load(generate_keys(*signer).secret_key)->sign_recoverable({}, {}, signature),
      "no signature that yields its key");
}

}  // namespace
}  // namespace pqledger::chain
