#include "program.hpp"
#include "support/shared.hpp"

namespace pqledger::testing {
namespace {

using ::testing::HasSubstr;

constexpr const char* kListed =
    "kind,count,bytes,signatures,signature_bytes,key_bytes,value,exposed_value\n"
    "payment,3,200,1,64,32,10,0\n"
    "joint,1,400,2,128,64,70,25\n";

std::string replay_shared(const std::string& name) {
  return "replay --timings paper '" + shared_path("ledgers/blocks/" + name) + "'";
}

TEST_F(Program, ReplayRepricesAList) {
  scratch.write("list.csv", kListed);
  const Fields result = json("replay list.csv --timings paper --baseline Ed25519 --out page");
  const Fields row = row_of(result, "ML-DSA-44");
  const double after = 1000 + 5 * (2420 + 1312 - 96);
  EXPECT_EQ(row.number("bytes_after"), after);
  EXPECT_DOUBLE_EQ(row.number("retention_percent"), 100 * 1000 / after);
  EXPECT_DOUBLE_EQ(row.number("blocks_needed"), after / 1e6);
  EXPECT_EQ(row_of(result, "Ed25519").number("retention_percent"), 100);
  EXPECT_EQ(row.number("verify_today_s"), row_of(result, "Ed25519").number("verify_s"));
  EXPECT_DOUBLE_EQ(row.number("verify_s"),
                   5 / row_of(json("capacity --timings paper"), "ML-DSA-44").number("verify_tps"));
  const Fields fee = row_of(result, "ML-DSA-44", "fees");
  EXPECT_EQ(fee.text("kind"), "payment");
  EXPECT_DOUBLE_EQ(fee.number("fee_multiple"), (200 + 3636) / 200.0);
  EXPECT_EQ(result.objects("chains").at(0).number("exposed_percent"), 25);
  EXPECT_THAT(scratch.read("page/retention_other.svg"), HasSubstr("5.2%"));
}

TEST_F(Program, ReplayPreparesOnlyTheKeysThatWereSeenBefore) {
  scratch.write("list.csv", kListed);
  scratch.write("times.csv",
                "scheme,operation,time_us\nML-DSA-44,verify,100\nML-DSA-44,verify-prepared,20\n");
  const Fields result =
      json("replay list.csv --timings times.csv --verify prepared --key stored --key-reuse 75%");
  EXPECT_DOUBLE_EQ(row_of(result, "ML-DSA-44").number("verify_s"),
                   5 * (0.75 * 20 + 0.25 * 100) / 1e6);
}

TEST_F(Program, ReplayReportsTheOtherFilesWhenOneFails) {
  scratch.write("good.csv", kListed);
  scratch.write("bad.csv", "block,bytes\n1,200\n2,200\n3,many\n");
  const Outcome outcome = shell(
      "pqledger replay \"$PWD/bad.csv\" absent.csv - --timings paper --format json <good.csv");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, ::testing::AllOf(HasSubstr("bad.csv"), HasSubstr("absent.csv")));
  EXPECT_THAT(outcome.out, ::testing::Not(HasSubstr(scratch.folder())));
  const Tree tree = parse_json(outcome.out, "standard output", 1);
  const Fields result(tree, "standard output");
  EXPECT_EQ(row_of(result, "ML-DSA-44").number("bytes_today"), 1000);  // No part of bad.csv.
  EXPECT_TRUE(result.objects("files").at(0).has("error"));
  EXPECT_FALSE(result.objects("files").at(2).has("error"));
  EXPECT_THAT(result.text("verdict"), HasSubstr("leaves out 2 files"));
}

TEST_F(Program, ReplayRefusesBadAndIdleOptions) {
  scratch.write("list.csv", kListed);
  const std::string command = "replay list.csv --timings paper ";
  expect_refusal("replay absent.bin", "absent.bin");
  expect_refusal("replay - -", "only once");
  expect_refusal(command + "--xor-key 0011223344556677", "no effect");
  expect_refusal(command + "--signatures 2", "unknown option");
  expect_refusal(command + "--aggregate labrador", "under a proof");
  expect_refusal(command + "--ledger nowhere", "--ledger");
}

TEST_F(Program, ReplayMatchesEveryCountOfTheRealBlocks) {
  SKIP_WITHOUT_SHARED("ledgers");
  const Tree tree = parse_json(read_file(shared_path("ledgers/expected.json")), "expected", 1);
  const Fields expected(tree, "expected");
  const Fields result = json(replay_shared("") + " --schemes ML-DSA-44");
  EXPECT_EQ(result.objects("rows").size(), 3);
  ASSERT_EQ(result.objects("files").size(), expected.keys().size());
  for (const Fields& file : result.objects("files")) {
    const Fields counts = expected.object(file.text("file"));
    for (const std::string& key : counts.keys()) {
      EXPECT_EQ(to_json(file.at(key)), to_json(counts.at(key))) << file.text("file") << " " << key;
    }
  }
}

TEST_F(Program, ReplayAgreesWithEstimatesForRealBlocks) {
  SKIP_WITHOUT_SHARED("ledgers");
  const Fields bitcoin = json(replay_shared("bitcoin-818677.bin"));
  EXPECT_EQ(row_of(bitcoin, "ECDSA-secp256k1").number("retention_percent"), 100);
  EXPECT_EQ(row_of(bitcoin, "ECDSA-secp256k1").number("bytes_after"), 1'653'569);
  EXPECT_NEAR(row_of(bitcoin, "ML-DSA-44").number("retention_percent"), 13.6, 0.7);
  expect_refusal(replay_shared("bitcoin-818677.bin") + " --baseline Ed25519", "blocks use");

  const Fields stored =
      row_of(json(replay_shared("ethereum-22869878.json") + " --key stored"), "ML-DSA-44");
  constexpr double kGas = 25'791'177;
  EXPECT_NEAR(stored.number("retention_percent"), 100 * kGas / (kGas + 303 * 2420 * 40), 1e-6);
  EXPECT_NEAR(stored.number("retention_high_percent"),
              100 * kGas / (kGas + 303 * (2420 * 16 + 4500)), 1e-6);
}

}  // namespace
}  // namespace pqledger::testing
