#include "crypto/fn_dsa/fixtures.hpp"
#include "support/backends.hpp"

namespace pqledger::crypto::fn_dsa {
namespace {

struct BatchItem {
  Bytes public_key;
  Bytes message;
  Bytes context;
  Bytes signature;
  bool valid = true;
};

/// Makes the item invalid in one of seven ways.
BatchItem spoiled(BatchItem item, std::uint64_t way) {
  item.valid = false;
  switch (way) {
    case 0:
      item.message.push_back(0);
      break;
    case 1:
      item.context.push_back(0);
      break;
    case 2:
      item.signature.clear();
      break;
    case 3:
      item.signature[0] ^= 0x40U;
      break;
    case 4:
      item.signature[100] ^= 0x10U;
      break;
    case 5:
      item.public_key.pop_back();
      break;
    default:
      item.public_key[1] = 0xFF;
  }
  return item;
}

/// Two keys, and messages on either side of SHAKE256's blocks, which the nonce shifts by 40 bytes.
std::vector<BatchItem> valid_items(const Scheme& scheme, Rng& rng) {
  const std::array keys{make_keys(scheme, rng.bytes(48)), make_keys(scheme, rng.bytes(48))};
  std::vector<BatchItem> items;
  for (const std::size_t length : {0, 1, 32, 95, 96, 97, 232, 3000}) {
    const EncodedKeys& pair = keys[items.size() % 2];
    const Bytes message = rng.bytes(length);
    items.push_back({.public_key = pair.public_key,
                     .message = message,
                     .signature = make_signature(scheme, pair.secret_key, message, rng.bytes(88))});
  }
  return items;
}

void expect_own_verdicts(const char* name, const std::vector<BatchItem>& batch) {
  std::vector<SignedMessage> views;
  std::vector<bool> expected;
  const auto plain = make_fn_dsa(name, Backend::best());
  for (const BatchItem& item : batch) {
    views.push_back({.public_key = item.public_key,
                     .message = item.message,
                     .context = item.context,
                     .signature = item.signature});
    expected.push_back(item.valid);
    EXPECT_EQ(plain->verify(item.public_key, item.message, item.context, item.signature),
              item.valid);
  }
  for (const Backend backend : testing::usable_backends()) {
    EXPECT_EQ(make_fn_dsa(name, backend)->verify_batch(views), expected)
        << name << " on " << backend.name();
  }
}

TEST(FnDsaBatch, GivesEachItemItsOwnVerdict) {
  Rng rng(11);
  for (const char* name : {"FN-DSA-512", "FN-DSA-padded-1024", "FN-DSA-keyrec-512"}) {
    const auto pool = valid_items(*make_fn_dsa(name, Backend::best()), rng);
    for (const std::size_t size : {0, 1, 3, 9, 45}) {
      std::vector<BatchItem> batch;
      while (batch.size() < size) {
        const BatchItem& item = pool[rng.below(pool.size())];
        batch.push_back(rng.below(3) == 0 ? spoiled(item, rng.below(7)) : item);
      }
      expect_own_verdicts(name, batch);
    }
    expect_own_verdicts(name, std::vector(20, spoiled(pool[0], 2)));
  }
}

}  // namespace
}  // namespace pqledger::crypto::fn_dsa
