#include "pqledger/ledger.hpp"

#include "profile/ledger_tree.hpp"
#include "profile/parameters.hpp"
#include "profile/shelf.hpp"
#include "support/errors.hpp"
#include "support/scratch.hpp"

namespace pqledger {
namespace {

constexpr const char* kOwnLedger = R"(block_size = "2MiB"
interval = "400ms"
fixed_bytes = 45
baseline = "Ed25519"
uplink = "1Gbit/s"
propagation_share = 0.25
key = "stored"
signatures = 3
cores = 8
)";

void expect_own_ledger(const Ledger& ledger) {
  EXPECT_EQ(
      std::tie(ledger.name, ledger.block_bytes, ledger.interval_s, ledger.fixed_bytes,
               ledger.baseline, ledger.uplink_bits_per_s, ledger.propagation_share, ledger.key,
               ledger.signatures, ledger.cores),
      std::tuple("own.toml", 2'097'152, 0.4, 45, "Ed25519", 1e9, 0.25, KeyMode::stored, 3, 8));
}

TEST(Ledger, TheReferenceIsThePapers) {
  const Ledger ledger = load_ledger("Reference");
  EXPECT_EQ(std::tie(ledger.block_bytes, ledger.interval_s, ledger.fixed_bytes,
                     ledger.uplink_bits_per_s, ledger.propagation_share),
            std::tuple(1'000'000, 10, 118, 50e6, 0.1));
}

TEST(Ledger, AUsersFileLoadsAndSurvivesARunFile) {
  testing::Scratch scratch;
  const Ledger ledger = load_ledger(scratch.write("own.toml", kOwnLedger));
  expect_own_ledger(ledger);
  expect_own_ledger(
      profile::read_ledger(parse_json(to_json(profile::to_tree(ledger)), "f", 1), "f"));
}

TEST(Ledger, MistakesAreRefusedWithTheirLine) {
  testing::Scratch scratch;
  const auto load_with = [&](const char* from, const char* to) {
    return load_ledger(scratch.write("own.toml", testing::replaced(kOwnLedger, from, to)));
  };
  EXPECT_REFUSED(load_with("interval", "intervall"),
                 ":2: intervall: unknown key; did you mean interval?");
  EXPECT_REFUSED(load_with("400ms", "0s"), ":2: interval: must be from 1 µs");
  EXPECT_REFUSED(load_with("45", "-45"), ":3: fixed_bytes: '-45' is negative");
  EXPECT_REFUSED(load_with("stored", "store"), "did you mean stored?");
  EXPECT_REFUSED(load_with("fixed_bytes = 45", ""), "fixed_bytes: is missing");
  EXPECT_REFUSED(load_ledger("nowhere"), "unknown ledger");
}

TEST(Ledger, EveryProfileIsDatedSourcedAndSurvivesARunFile) {
  for (const profile::BuiltIn& file : profile::ledger_shelf().files) {
    const Ledger ledger = load_ledger(std::string(file.name));
    EXPECT_EQ(ledger.name, file.name);
    EXPECT_FALSE(ledger.source.empty() || ledger.as_of.empty() || ledger.summary.empty());
    const std::string stored = to_json(profile::to_tree(ledger));
    EXPECT_EQ(to_json(profile::to_tree(profile::read_ledger(parse_json(stored, "f", 1), "f"))),
              stored);
  }
}

TEST(Ledger, LeversSurviveARunFile) {
  Ledger ledger = load_ledger("bitcoin");
  ledger.levers = {SignatureLength::mean, VerifyMode::batch, 0.5, {0.1, 0.2, 0.3}, 8, 0.4, {}, 0.6};
  ledger.levers.proof = Proof{"p", "s", {"ML-DSA-44"}, 1000, 10, 2.5};
  const std::string stored = to_json(profile::to_tree(ledger));
  EXPECT_TRUE(profile::read_ledger(parse_json(stored, "f", 1), "f").levers == ledger.levers);
}

TEST(Ledger, EveryParameterHasItsOwnFieldAndIsReadWrittenAndBounded) {
  testing::Scratch scratch;
  const Ledger before = load_ledger("reference");
  for (const profile::Parameter& one : profile::parameters()) {
    SCOPED_TRACE(one.key);
    const double value = one.quantity == profile::Quantity::share ? 0.375 : 77;
    const Ledger loaded = load_ledger(
        scratch.write("own.toml", "extends = 'reference'\n" + std::string(one.key) + " = '" +
                                      exact_quantity(one.quantity, value) + "'"));
    Ledger again = load_ledger(scratch.write("again.toml", to_toml(profile::to_tree(loaded))));
    for (const profile::Parameter& other : profile::parameters()) {
      EXPECT_EQ(other.field.get(again), &other == &one ? value : other.field.get(before));
    }
    one.field.set(again, 2 * one.range.high);
    EXPECT_REFUSED(validate(again), std::string(one.key) + " must be from");
  }
}

TEST(Ledger, AFileExtendsAProfile) {
  testing::Scratch scratch;
  const auto load_with = [&](const std::string& text) {
    return load_ledger(scratch.write("own.toml", "extends = \"Ethereum\"\n" + text));
  };
  const Ledger ledger = load_with("budgets.gas.limit = \"100M\"\ncaps.transaction = false");
  EXPECT_EQ(std::tie(ledger.name, ledger.as_of), std::tuple("own.toml", ""));
  EXPECT_EQ(ledger.other_budgets.at(0).limit, 100'000'000);
  EXPECT_EQ(ledger.other_budgets.at(0).prices.floor_byte, 40);
  EXPECT_TRUE(ledger.caps.empty());

  EXPECT_REFUSED(load_with("unit = \"gaz\""),
                 ":2: unit: there is no budget 'gaz'; use bytes or gas");
  EXPECT_REFUSED(load_with("budgets.gas.limit = 5"), ":2: budgets: a budget's target must be");
  EXPECT_REFUSED(load_with("budgets.gas.prices.key_byte = -1"), ":2: key_byte: must be from 0");
  EXPECT_REFUSED(load_with("verifiers.mine.schemes = [\"ML-DSA-44\"]"), "has a verifier already");
  EXPECT_REFUSED(load_with("levers.migrated = 2"), ":2: migrated: '2' is more than the whole");
  EXPECT_REFUSED(load_ledger(scratch.write("own.toml", "extends = \"etherium\"")),
                 ":1: extends: unknown ledger 'etherium'; did you mean ethereum?");
}

TEST(Ledger, FramingChangesAtTheEncodingsOwnEdges) {
  const auto around = [](Framing framing, std::int64_t last) {
    return std::pair<int, int>(framing_bytes(framing, last), framing_bytes(framing, last + 1));
  };
  EXPECT_EQ(around(Framing::compact_size, 252), std::pair(1, 3));
  EXPECT_EQ(around(Framing::compact_size, 65'535), std::pair(3, 5));
  EXPECT_EQ(around(Framing::rlp, 55), std::pair(1, 2));
  EXPECT_EQ(around(Framing::rlp, 255), std::pair(2, 3));
  EXPECT_EQ(around(Framing::protobuf, 127), std::pair(2, 3));
  EXPECT_EQ(around(Framing::protobuf, 16'383), std::pair(3, 4));
  EXPECT_EQ(around(Framing::script, 75), std::pair(3, 4));
}

}  // namespace
}  // namespace pqledger
