#include <algorithm>
#include <array>
#include <vector>

#include "crypto/ml_dsa/fixture.hpp"

namespace pqledger::testing {
namespace {

struct BatchItem {
  Bytes public_key;
  Bytes message;
  Bytes context;
  Bytes signature;
  bool valid = true;
};

class MlDsaBatch : public MlDsaFixture {
 protected:
  /// Each has its own key. With no context, a message of 70 bytes ends on the edge of mu's block.
  std::vector<BatchItem> signed_items() {
    constexpr std::array<std::array<std::size_t, 2>, 10> kLengths{{{0, 0},
                                                                   {69, 0},
                                                                   {70, 0},
                                                                   {71, 0},
                                                                   {0, 70},
                                                                   {3000, 1},
                                                                   {32, 255},
                                                                   {0, 255},
                                                                   {200, 6},
                                                                   {1, 7}}};
    std::vector<BatchItem> items;
    for (const auto [message_bytes, context_bytes] : kLengths) {
      scheme->keygen(rng.bytes(32), public_key, secret_key);
      message = rng.bytes(message_bytes);
      const Bytes context = rng.bytes(context_bytes);
      items.push_back({public_key, message, context, sign(context)});
    }
    return items;
  }

  /// The faults are found at each of the three stages: lengths, decoding and the commitment.
  static constexpr std::size_t kFaults = 9;
  BatchItem spoiled(BatchItem item, std::size_t fault) {
    item.valid = false;
    switch (fault) {
      case 0:
        item.public_key.pop_back();
        break;
      case 1:
        item.signature.clear();
        break;
      case 2:
        item.context.resize(item.context.size() + 256);
        break;
      case 3:  // too many ones in the hint
        item.signature.back() = 255;
        break;
      case 4:  // a coefficient of z is gamma1
        std::fill_n(&item.signature[set.commitment_bytes], 3, 0);
        break;
      case 5:
        item.signature[rng.below(set.commitment_bytes)] ^= 1U;
        break;
      case 6:
        item.public_key[rng.below(set.public_key)] ^= 1U;
        break;
      case 7:
        item.message.push_back(0);
        break;
      default:
        item.context.push_back(0);
    }
    return item;
  }

  void expect_verdicts(const std::vector<BatchItem>& items) const {
    std::vector<SignedMessage> views;
    std::vector<bool> expected;
    std::vector<bool> one_by_one;
    for (const BatchItem& item : items) {
      views.push_back({item.public_key, item.message, item.context, item.signature});
      expected.push_back(item.valid);
      one_by_one.push_back(
          scheme->verify(item.public_key, item.message, item.context, item.signature));
    }
    EXPECT_EQ(one_by_one, expected);
    EXPECT_EQ(scheme->verify_batch(views), expected);
  }
};

INSTANTIATE_TEST_SUITE_P(, MlDsaBatch, ::testing::ValuesIn(ml_dsa_cases()));

TEST_P(MlDsaBatch, EachItemGetsItsOwnVerdict) {
  const std::vector<BatchItem> valid = signed_items();
  for (const std::ptrdiff_t count : {0, 1, 2, 5, 9, 10}) {
    expect_verdicts({valid.begin(), valid.begin() + count});
  }
  // One fault in each place, then faults alone.
  std::vector<BatchItem> faults;
  for (std::size_t place = 0; place < kFaults; ++place) {
    std::vector<BatchItem> items = valid;
    items[place] = spoiled(valid[place], (place + set.k) % kFaults);
    expect_verdicts(items);
    faults.push_back(items[place]);
  }
  expect_verdicts(faults);
}

}  // namespace
}  // namespace pqledger::testing
