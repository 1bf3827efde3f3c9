#include "chain/node.hpp"

#include <limits>

#include <gmock/gmock.h>

#include "base/random.hpp"
#include "chain/wallet.hpp"
#include "support/errors.hpp"

namespace pqledger::chain {
namespace {

struct Setting {
  const char* name;
  const char* scheme;
  Layout layout;
  KeyMode key;
  VerifyMode verify = VerifyMode::plain;
};

std::ostream& operator<<(std::ostream& out, const Setting& setting) { return out << setting.name; }

constexpr std::uint64_t kFullBalance = std::numeric_limits<std::uint64_t>::max();

/// Alice has 100, Bob 50 and the whale 5 short of the most; the stranger has no account.
class Chain : public ::testing::TestWithParam<Setting> {
 protected:
  [[nodiscard]] Bytes block_of(const std::vector<Bytes>& transactions) const {
    return encode_block(rules, node.next_header(1), transactions);
  }

  /// After a good transfer, which must be undone.
  [[nodiscard]] Bytes block_ending_in(const Bytes& transaction) const {
    return block_of({alice.pay(bob.public_key(), 10, 0), transaction});
  }

  void expect_rejected(const Bytes& block, Fault fault, std::optional<std::size_t> index = {}) {
    const State before = node.state();
    for (const int threads : {1, 2, 5}) {
      const auto rejection = node.append(block, threads).rejection;
      ASSERT_TRUE(rejection);
      EXPECT_EQ(to_string(*rejection), to_string(Rejection{fault, index})) << threads;
      EXPECT_EQ(node.state(), before);
    }
  }

  [[nodiscard]] Account account(const Wallet& wallet) const {
    return node.state().accounts.at(address_of(wallet.public_key()));
  }

  std::unique_ptr<Signer> signer = open_signer(GetParam().scheme);
  Rules rules{*signer, GetParam().layout, GetParam().key, GetParam().verify};
  Wallet alice{rules, generate_keys(*signer)};
  Wallet bob{rules, generate_keys(*signer)};
  Wallet whale{rules, generate_keys(*signer)};
  Wallet stranger{rules, generate_keys(*signer)};
  Node node{rules, std::vector<Allocation>{{alice.public_key(), 100},
                                           {bob.public_key(), 50},
                                           {whale.public_key(), kFullBalance - 5}}};
};

INSTANTIATE_TEST_SUITE_P(
    Each, Chain,
    ::testing::Values(Setting{"prototype", "ML-DSA-44", Layout::prototype, KeyMode::carried},
                      Setting{"carried", "ML-DSA-44", Layout::compact, KeyMode::carried,
                              VerifyMode::batch},
                      Setting{"stored", "ECDSA-secp256k1", Layout::compact, KeyMode::stored,
                              VerifyMode::prepared},
                      Setting{"recovered", "ECDSA-secp256k1", Layout::compact, KeyMode::recovered},
                      Setting{"hybrid", "Ed25519+ML-DSA-44", Layout::compact, KeyMode::carried,
                              VerifyMode::batch}),
    ::testing::PrintToStringParamName());

TEST_P(Chain, MovesFundsThroughLinkedBlocks) {
  ASSERT_EQ(rules.key(), GetParam().key);
  ASSERT_EQ(rules.verify(), GetParam().verify);
  // Bob spends what he has only just received, and Alice pays herself.
  const Bytes first =
      block_of({alice.pay(bob.public_key(), 70, 0), bob.pay(stranger.public_key(), 120, 0),
                alice.pay(alice.public_key(), 30, 1)});
  Node twin = node;
  ASSERT_FALSE(node.append(first).rejection);
  ASSERT_FALSE(twin.append(first, 2).rejection);
  EXPECT_EQ(node.state(), twin.state());
  EXPECT_EQ(node.next_header(0).parent, decode_block(rules, first).value().hash);
  ASSERT_FALSE(node.append(block_of({})).rejection);
  ASSERT_FALSE(node.append(block_of({alice.pay(whale.public_key(), 5, 2)})).rejection);
  EXPECT_EQ(node.state().height, 3);
  EXPECT_EQ(account(alice), (Account{25, 3}));
  EXPECT_EQ(account(bob), (Account{0, 1}));
  EXPECT_EQ(account(stranger), (Account{120, 0}));
  EXPECT_EQ(account(whale), (Account{kFullBalance, 0}));
}

TEST_P(Chain, RejectsABadSignature) {
  const Bytes body = encode_body(rules, {bob.public_key(), alice.public_key(), 1, 0});
  const Bytes other = encode_body(rules, {bob.public_key(), alice.public_key(), 2, 0});
  for (const Bytes& signature : {bob.sign(other), alice.sign(body)}) {
    expect_rejected(block_ending_in(encode_transaction(rules, body, bob.public_key(), signature)),
                    Fault::bad_signature, 1);
  }
}

TEST_P(Chain, RejectsAKeyThatIsNotTheAddresses) {
  // Alice spends Bob's funds under her own key. Only one encoding has a place for both.
  const bool has_both = rules.layout() == Layout::compact && rules.key() == KeyMode::carried;
  const Bytes body = encode_body(rules, {bob.public_key(), alice.public_key(), 1, 0});
  expect_rejected(
      block_ending_in(encode_transaction(rules, body, alice.public_key(), alice.sign(body))),
      has_both ? Fault::key_mismatch : Fault::bad_signature, 1);
}

TEST_P(Chain, RejectsAReplayedOrSkippedNonce) {
  const Bytes payment = alice.pay(bob.public_key(), 1, 0);
  expect_rejected(block_of({payment, payment}), Fault::wrong_nonce, 1);
  expect_rejected(block_ending_in(alice.pay(bob.public_key(), 1, 2)), Fault::wrong_nonce, 1);
  ASSERT_FALSE(node.append(block_of({payment})).rejection);
  expect_rejected(block_of({payment}), Fault::wrong_nonce, 0);
}

TEST_P(Chain, RejectsAnOverdraft) {
  expect_rejected(block_ending_in(alice.pay(stranger.public_key(), 91, 1)), Fault::overdraft, 1);
  expect_rejected(block_ending_in(alice.pay(alice.public_key(), 91, 1)), Fault::overdraft, 1);
}

TEST_P(Chain, RejectsAnOverflow) {
  expect_rejected(block_ending_in(bob.pay(whale.public_key(), 6, 0)), Fault::overflow, 1);
}

TEST_P(Chain, RejectsASenderWithNoAccount) {
  expect_rejected(block_ending_in(stranger.pay(bob.public_key(), 0, 0)),
                  rules.key() == KeyMode::stored ? Fault::no_stored_key : Fault::unknown_sender, 1);
}

TEST_P(Chain, RejectsABlockThatDoesNotFollowTheTip) {
  const std::vector<Bytes> transactions{alice.pay(bob.public_key(), 1, 0)};
  expect_rejected(encode_block(rules, {.height = 1, .parent = {1}}, transactions),
                  Fault::wrong_parent);
  expect_rejected(encode_block(rules, {.height = 2}, transactions), Fault::wrong_height);
  Bytes block = block_of(transactions);
  block[36] ^= 1U;  // The timestamp.
  expect_rejected(block, Fault::wrong_hash);
  block[36] ^= 1U;
  ASSERT_FALSE(node.append(block).rejection);
  expect_rejected(block, Fault::wrong_parent);
}

TEST_P(Chain, RejectsEveryTruncationAndATrailingByte) {
  Bytes block = block_ending_in(bob.pay(alice.public_key(), 1, 0));
  const State before = node.state();
  for (std::size_t length = 0; length < block.size(); ++length) {
    ASSERT_EQ(node.append(ByteView(block).first(length)).rejection, Rejection{Fault::malformed});
  }
  EXPECT_EQ(node.state(), before);
  block.push_back(0);
  expect_rejected(block, Fault::malformed);
}

TEST_P(Chain, NamesTheFirstFaultOnAnyThreads) {
  std::vector<Bytes> transactions(20);
  for (std::size_t i = 0; i < transactions.size(); ++i) {
    transactions[i] = alice.pay(bob.public_key(), 1, i);
  }
  for (const std::size_t i : {19, 12, 9}) {
    transactions[i].end()[-10] ^= 1U;
    expect_rejected(block_of(transactions), Fault::bad_signature, i);
  }
  transactions[4] = transactions[3];
  expect_rejected(block_of(transactions), Fault::wrong_nonce, 4);
  transactions[4].end()[-10] ^= 1U;  // A signature is looked at before a nonce.
  Bytes block = block_of(transactions);
  expect_rejected(block, Fault::bad_signature, 4);
  block[36] ^= 1U;  // And the block's hash, here of another timestamp, before both.
  expect_rejected(block, Fault::wrong_hash);
}

Bytes mutated(Bytes bytes, Rng& rng) {
  const auto at = bytes.begin() + static_cast<std::ptrdiff_t>(rng.below(bytes.size()));
  switch (rng.below(8)) {
    case 0:
      bytes.erase(at);
      break;
    case 1:
      bytes.insert(at, static_cast<std::uint8_t>(rng.next()));
      break;
    case 2:
    case 3:  // The short fields are at the start.
      bytes[rng.below(std::min<std::size_t>(bytes.size(), 140))] ^= 1 + rng.below(255);
      break;
    default:
      *at ^= 1U << rng.below(8);
  }
  return bytes;
}

TEST_P(Chain, NoMutationPasses) {
  Rng rng(20260905);
  const Bytes first = alice.pay(bob.public_key(), 10, 0);
  const Bytes second = bob.pay(stranger.public_key(), 10, 0);
  const Bytes valid = block_of({first, second});
  const State before = node.state();
  for (int i = 0; i < 100; ++i) {
    // The second has a correct hash, so the other checks must catch it.
    for (const Bytes& block : {mutated(valid, rng), block_of({first, mutated(second, rng)})}) {
      const auto rejection = node.append(block).rejection;
      ASSERT_TRUE(rejection) << i;
      ASSERT_EQ(node.append(block, 2).rejection, rejection) << i;
    }
  }
  EXPECT_EQ(node.state(), before);
  EXPECT_FALSE(node.append(valid).rejection);
}

TEST_P(Chain, RefusesTwoAllocationsToOneKey) {
  const std::vector<Allocation> genesis{{alice.public_key(), 1}, {alice.public_key(), 2}};
  EXPECT_REFUSED(Node(rules, genesis), "the same key");
}

}  // namespace
}  // namespace pqledger::chain
