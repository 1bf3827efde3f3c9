#include "program.hpp"

namespace pqledger::testing {
namespace {

using ::testing::HasSubstr;

/// Has a copy of tests/fixtures in its folder.
class StoredFiles : public Program {
 protected:
  void SetUp() override {
    ASSERT_EQ(
        shell("cp -r '" PQLEDGER_FIXTURES "'/* . && cp '" PQLEDGER_PLUGIN_44 "' libkept.so").status,
        0);
  }
};

// The figures were worked out from the file with Python's `statistics`.
TEST_F(StoredFiles, ARunOfVersion1Opens) {
  const Fields result = json("analyze run-1.jsonl");
  const std::vector<Fields> rows = result.objects("rows");
  ASSERT_EQ(rows.size(), 3U);
  EXPECT_EQ(rows[0].number("observed_n"), 147);
  EXPECT_DOUBLE_EQ(rows[0].number("observed_median_us"), 13.24);
  EXPECT_EQ(rows[1].text("operation"), "verify-batch");
  EXPECT_DOUBLE_EQ(rows[1].number("observed_median_us"), 12.7005);
  EXPECT_DOUBLE_EQ(rows[2].number("observed_median_us"), 58.387);
  EXPECT_NEAR(row_of(result, "ML-DSA-44", "threads").number("speedup"), 1.7267, 0.0001);
}

TEST_F(StoredFiles, WhatAStudyTimedAsACrossCheckCanBeComparedAlone) {
  ASSERT_EQ(shell(R"(sed -i 's/"cross_check":false/"cross_check":true/' run-1.jsonl)").status, 0);
  EXPECT_DOUBLE_EQ(row_of(json("compare run-1.jsonl --schemes ML-DSA-44@builtin"), "ML-DSA-44")
                       .number("time_us"),
                   13.24);
}

TEST_F(StoredFiles, TomlOfFormat1Opens) {
  const Fields capacity = json(
      "capacity --timings paper --ledger ledger-1.toml --catalogue catalogue-1.toml --schemes "
      "kept");
  EXPECT_EQ(row_of(capacity, "Kept-1").number("tx_bytes"), 100 + 1100 + 900);
  EXPECT_EQ(row_of(capacity, "ML-DSA-44").number("capacity_tps"), 1'000'000 / 2500 / 4);

  const Fields simulated =
      json("simulate --timings paper --schemes ML-DSA-44 --scenario scenario-1.toml");
  EXPECT_EQ(row_of(simulated, "ML-DSA-44").number("blocks_found"), 3);
  EXPECT_EQ(json("protocols protocol-1.toml").objects("rows").at(0).number("validators"), 37);

  const Fields plugged =
      row_of(json("schemes --plugin manifest-1.toml --schemes Kept-2"), "Kept-2");
  EXPECT_EQ(plugged.number("signature_bytes"), 2420);
  EXPECT_THAT(plugged.texts("providers"), ::testing::ElementsAre("kept"));
}

TEST_F(StoredFiles, ALaterFormatIsRefusedBeforeItsNewKeys) {
  for (const auto& [file, command] : {std::pair{"ledger-1.toml", "ledgers "},
                                      {"scenario-1.toml", "scenarios "},
                                      {"protocol-1.toml", "protocols "},
                                      {"regions-1.toml", "simulate --set regions="},
                                      {"catalogue-1.toml", "schemes --catalogue "},
                                      {"manifest-1.toml", "schemes --plugin "}}) {
    scratch.write("later.toml",
                  replaced(scratch.read(file), "format = 1", "added = 1\nformat = 2"));
    expect_refusal(std::string(command) + "later.toml", "use a newer one");
  }
  scratch.write("later.jsonl", replaced(scratch.read("run-1.jsonl"), "\"format_version\":1",
                                        "\"format_version\":2"));
  expect_refusal("analyze later.jsonl", "upgrade pqledger");
}

TEST_F(StoredFiles, APipeServesAsOftenAsAFile) {
  const std::string simulate =
      "pqledger simulate --timings paper --schemes ML-DSA-44 --nodes 12 --blocks 2 --format csv "
      "--set regions=";
  const Outcome piped = shell("cat regions-1.toml | " + simulate + "-");
  EXPECT_EQ(piped.status, 0) << piped.err;
  EXPECT_EQ(piped.out, shell(simulate + "regions-1.toml").out);
  expect_refusal("capacity --timings - --ledger -", "only once");
}

TEST_F(StoredFiles, ATableThatMayBeCutShortGetsAWarning) {
  const std::string replay = "replay tx.csv --timings t.csv";
  scratch.write("tx.csv", "bytes\n250\n25");
  scratch.write("t.csv", "scheme,verify_us\nML-DSA-44,6");
  EXPECT_THAT(run(replay).err,
              ::testing::AllOf(HasSubstr("tx.csv: the last line has no line end"),
                               HasSubstr(" t.csv: the last line has no line end")));
  scratch.write("tx.csv", "bytes\n250\n250\n");
  scratch.write("t.csv", "scheme,verify_us\nML-DSA-44,61\n");
  EXPECT_THAT(run(replay).err, ::testing::Not(HasSubstr("line end")));
}

TEST_F(StoredFiles, ASimulationThatCouldNotEndIsRefused) {
  expect_refusal(
      "simulate --timings paper --scenario scenario-1.toml --nodes 1000000 --blocks 10001",
      "nodes times blocks");
}

}  // namespace
}  // namespace pqledger::testing
