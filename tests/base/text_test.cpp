#include "base/text.hpp"

#include <array>
#include <map>

#include "base/hex.hpp"
#include "base/names.hpp"
#include "base/random.hpp"
#include "support/errors.hpp"

namespace pqledger {
namespace {

TEST(Text, PrintableKeepsLettersAndDisarmsControls) {
  EXPECT_EQ(printable("µs × 🔑"), "µs × 🔑");
  EXPECT_EQ(printable("a\x1b[31m\tb\n"), "a\uFFFD[31m b ");
  EXPECT_EQ(printable("\xC2\x9B"), "\uFFFD");                  // The one-character CSI.
  EXPECT_EQ(printable("\xC0\xAF"), "\uFFFD\uFFFD");            // An overlong slash.
  EXPECT_EQ(printable("\xED\xA0\x80"), "\uFFFD\uFFFD\uFFFD");  // A surrogate.
  EXPECT_EQ(printable("x\xE2\x82"), "x\uFFFD\uFFFD");          // Cut short.
  EXPECT_EQ(display_width("1.5× µs"), 7U);
  EXPECT_EQ(display_width("表e\u0301"), 3U);  // Unicode Standard Annex 11: wide, narrow, combining.
}

TEST(Text, Lists) {
  EXPECT_THAT(split(" a, b ,,", ','), ::testing::ElementsAre("a", "b", "", ""));
  EXPECT_EQ(in_few_words({"A"}), "A");
  EXPECT_EQ(in_few_words({"A", "B", "C", "D"}), "A, B, C and D");
  EXPECT_EQ(in_few_words({"A", "B", "C", "D", "E"}), "A, B, C and 2 more");
}

TEST(Names, ChoiceIgnoresCaseAndSeparatorsAndSuggestsTheNearest) {
  constexpr auto kChoices = std::to_array<std::string_view>({"sign", "verify-prepared"});
  EXPECT_EQ(choose("operation", "Verify_Prepared", kChoices), 1U);
  EXPECT_REFUSED(choose("operation", "sgn", kChoices), "did you mean sign?");
  EXPECT_REFUSED(choose("operation", "zzzz", kChoices), "'zzzz'; use sign or verify-prepared");
}

TEST(Hex, ReadsEitherCaseAndNothingElse) {
  EXPECT_EQ(from_hex("00aBfF"), (Bytes{0, 0xAB, 0xFF}));
  EXPECT_EQ(to_hex(Bytes{0, 0xAB, 0xFF}), "00abff");
  EXPECT_REFUSED(from_hex("abc"), "odd");
  EXPECT_REFUSED(from_hex("00-1"), "byte 2");
  EXPECT_REFUSED(from_hex("0g"), "byte 1");
}

TEST(Rng, ASeedRepeatsAndStreamsDiffer) {
  EXPECT_EQ(Rng(7, "a").bytes(16), Rng(7, "a").bytes(16));
  EXPECT_NE(Rng(7, "a").bytes(16), Rng(7, "b").bytes(16));
  EXPECT_NE(Rng(7, "a").bytes(16), Rng(8, "a").bytes(16));
}

TEST(Rng, ShuffleGivesEveryOrderEquallyOften) {
  Rng rng(1);
  std::map<std::array<int, 3>, int> counts;
  for (int i = 0; i < 60000; ++i) {
    std::array order{0, 1, 2};
    rng.shuffle(std::span<int>(order));
    ++counts[order];
  }
  ASSERT_EQ(counts.size(), 6U);
  for (const auto& [order, count] : counts) {
    EXPECT_NEAR(count, 10000, 400);  // The standard deviation is 91.
  }
}

}  // namespace
}  // namespace pqledger
