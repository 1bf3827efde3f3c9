#include <fmt/core.h>

#include "program.hpp"
#include "support/shared.hpp"

namespace pqledger::testing {
namespace {

using ::testing::HasSubstr;

/// `value` with as many decimals as `printed` has.
std::string as_printed(double value, const std::string& printed) {
  const std::size_t point = printed.find('.');
  return fmt::format("{:.{}f}", value, point == std::string::npos ? 0 : printed.size() - point - 1);
}

void expect_printed_rows(const Fields& result, const char* table, const std::string& file,
                         std::size_t count) {
  const auto rows = shared_table(file);
  ASSERT_EQ(rows.size(), count);
  for (const auto& printed : rows) {
    const Fields row = row_of(result, printed.at("scheme"), table);
    for (const auto& [key, cell] : printed) {
      const bool is_text = key == "scheme" || key == "binding";
      EXPECT_EQ(is_text ? row.text(key) : as_printed(row.number(key), cell), cell)
          << printed.at("scheme") << " " << key;
    }
  }
}

TEST_F(Program, ReproducesThePapersTables4To6ToThePrintedDigit) {
  SKIP_WITHOUT_SHARED("papers");
  const Fields result = json("capacity --timings paper");
  expect_printed_rows(result, "verification", "papers/table4.csv", 8);
  expect_printed_rows(result, "rows", "papers/table5.csv", 12);
  int cells = 0;
  for (const auto& printed : shared_table("papers/table6.csv")) {
    const Fields varied =
        json("capacity --timings paper --fixed-bytes " + printed.at("fixed_bytes"));
    for (const Fields& row : result.objects("sensitivity")) {
      const std::string scheme = row.text("scheme");
      if (row.number("fixed_bytes") == std::stod(printed.at("fixed_bytes")) &&
          printed.contains(scheme)) {
        EXPECT_EQ(row.number("tx_per_block"), std::stod(printed.at(scheme)));
        EXPECT_EQ(row_of(varied, scheme).number("tx_per_block"), std::stod(printed.at(scheme)));
        ++cells;
      }
    }
  }
  EXPECT_EQ(cells, 30);
}

TEST_F(Program, CapacityHasThePromisedFields) {
  const Fields result = json("capacity --timings paper --schemes mldsa44");
  EXPECT_EQ(result.number("schema"), 1);
  EXPECT_EQ(result.text("command"), "capacity");
  ASSERT_EQ(result.objects("rows").size(), 1U);
  const Fields row = row_of(result, "ML-DSA-44");
  EXPECT_THAT(row.keys(),
              ::testing::IsSupersetOf(
                  {"provider", "tx_bytes", "tx_cost", "tx_per_block", "signature_inflation",
                   "retention_percent", "verify_tps", "capacity_tps", "effective_tps",
                   "propagation_tps", "headroom", "binding", "limit", "pareto",
                   "restore_block_bytes", "crossover_bytes_per_s", "fits", "blockers"}));
  EXPECT_DOUBLE_EQ(row.number("retention_percent"), 100.0 * 259 / 4484);
  EXPECT_EQ(row.text("limit"), "bytes");
}

TEST_F(Program, EveryLedgerFlagReachesTheModel) {
  const Fields row = row_of(
      json("capacity --timings paper --block-size 2MiB --interval 400ms --fixed-bytes 45 --uplink "
           "1Gbit/s --cores 4 --key stored --signatures 2 --baseline ed25519"),
      "ML-DSA-44");
  EXPECT_EQ(row.number("tx_bytes"), 4885);  // 45 + 2 * 2420
  EXPECT_DOUBLE_EQ(row.number("capacity_tps"), 429 / 0.4);
  EXPECT_DOUBLE_EQ(row.number("retention_percent"), 100.0 * 429 / 12122);  // 2^21 / (45 + 2 * 64)
  EXPECT_DOUBLE_EQ(row.number("verify_tps"), 4e6 / (2 * 23.8));
  EXPECT_DOUBLE_EQ(row.number("propagation_tps"), 1023 / 0.4);  // 5 MB can be sent in 40 ms.
}

TEST_F(Program, WhatIsUnknownIsNullAndNeverZero) {
  const Fields result =
      json("capacity --timings paper --schemes Hawk-512,SLH-DSA-256f --block-size 40kB");
  const Fields untimed = row_of(result, "Hawk-512");
  EXPECT_FALSE(untimed.has("verify_tps") || untimed.has("binding") || untimed.has("provider"));
  EXPECT_EQ(untimed.text("status"), "withdrawn-attacked");
  const Fields oversized = row_of(result, "SLH-DSA-SHA2-256f");
  EXPECT_FALSE(oversized.flag("fits") || oversized.has("headroom"));
  EXPECT_EQ(oversized.texts("blockers").size(), 1U);
}

TEST_F(Program, CapacityMeasuresHereByDefault) {
  const Fields result = json("capacity --schemes ML-DSA-44,SQIsign-I");
  ASSERT_EQ(result.objects("rows").size(), 2U);
  const Fields row = row_of(result, "ML-DSA-44");
  EXPECT_EQ(row.text("timing_basis"), "measured");
  EXPECT_DOUBLE_EQ(row.number("verify_tps"), 1e6 / row.number("verify_us"));
  EXPECT_EQ(row_of(result, "SQIsign-I").text("timing_basis"), "sizes only");
}

TEST_F(Program, AUsersLedgerStaysTextInEveryFormat) {
  scratch.write(
      "own.toml",
      "name = \"<script>\\u001b[31m\"\nblock_size = \"2MB\"\ninterval = 5\nfixed_bytes = 0\n"
      "baseline = \"Ed25519\"\nuplink = \"1Gbps\"\npropagation_share = \"50%\"\n");
  EXPECT_EQ(row_of(json("capacity --timings paper --ledger own.toml"), "Ed25519")
                .number("retention_percent"),
            100);
  const Outcome outcome = run("study --timings paper --ledger own.toml --out s");
  EXPECT_THAT(outcome.out,
              ::testing::AllOf(HasSubstr("<script>"), ::testing::Not(HasSubstr("\x1b"))));
  EXPECT_THAT(scratch.read("s/report.html"),
              ::testing::AllOf(HasSubstr("&lt;script&gt;"), ::testing::Not(HasSubstr("<script>"))));
}

TEST_F(Program, TerminalOutputFitsAHundredColumns) {
  for (const char* arguments :
       {"schemes", "capacity --timings paper --schemes all --block-size 1TB --interval 1ms",
        "--help", "study --help", "check --help"}) {
    const Outcome outcome = run(arguments);
    EXPECT_EQ(outcome.status, 0);
    for (const std::string& line : split(outcome.out, '\n')) {
      EXPECT_LE(display_width(line), 100U) << line;
    }
  }
}

TEST_F(Program, EachFormatGivesTheTable) {
  EXPECT_THAT(run("capacity --timings paper --format csv").out,
              ::testing::StartsWith("scheme,provider,"));
  EXPECT_THAT(run("capacity --timings paper --format markdown").out, HasSubstr("| ML-DSA-44 "));
  EXPECT_THAT(run("capacity --timings paper --format latex").out, HasSubstr("\\toprule"));
  const Fields falcon = row_of(json("schemes"), "FN-DSA-512");
  EXPECT_THAT(falcon.texts("providers"), ::testing::IsSupersetOf({"builtin", "portable"}));
  EXPECT_EQ(falcon.number("signature_bytes"), 752);
}

TEST_F(Program, BadUsageExitsWith2AndNamesTheRemedy) {
  for (const auto& [arguments, message] :
       std::initializer_list<std::pair<const char*, const char*>>{
           {"", "name a command"},
           {"capacty", "did you mean capacity?"},
           {"capacity --blocksize 1MB", "did you mean --block-size?"},
           {"capacity --block-size 0", "--block-size: block_size must be"},
           {"capacity --block-size -1MB", "--block-size: '-1MB' is negative"},
           {"capacity --interval 0", "--interval"},
           {"capacity --cores 0", "--cores"},
           {"capacity --cores 1 --cores 2", "--cores"},
           {"capacity --schemes ML-DSA-45", "did you mean ML-DSA-44?"},
           {"capacity --timings papr", "did you mean paper?"},
           {"capacity --timings paper --seed 1", "no effect"},
           {"capacity --timings paper --schemes ML-DSA-44@builtin", "have no ML-DSA-44@builtin"},
           {"capacity --format yaml", "--format"},
           {"study --timings paper --seconds 1", "no effect"},
           {"study --operations sign", "needs verify"},
           {"measure --seconds 0", "more than zero"},
           {"measure --out --seconds=1", "--out needs a value"},
           {"measure --schemes SQIsign", "nothing to measure"},
           {"measure --out /dev/null/run.jsonl", "cannot write"},
           {"analyze", "name at least one file"},
           {"analyze absent.jsonl", "absent.jsonl: cannot open"},
           {"schemes --seed 1", "unknown option"}}) {
    expect_refusal(arguments, message);
  }
  EXPECT_EQ(shell("ls").out, "");  // No refusal left anything behind.
}

TEST_F(Program, AResultThatCannotBeWrittenIsAFailure) {
  EXPECT_EQ(run("schemes >/dev/full").status, 1);
}

TEST_F(Program, CheckFailsIfARecordFailsOrNoneRuns) {
  const std::string record =
      R"({"scheme":"ML-DSA-44","kind":"verify","public_key":"","message":"","signature":"","valid":)";
  scratch.write("holds.jsonl", record + "false}\n");
  scratch.write("fails.jsonl", record + "true}\n");
  EXPECT_EQ(row_of(json("check - <holds.jsonl"), "ML-DSA-44").number("passed"), 1);
  EXPECT_EQ(run("check holds.jsonl fails.jsonl").status, 1);
  EXPECT_EQ(run("check holds.jsonl --provider secp256k1").status, 1);
  EXPECT_EQ(shell("PQLEDGER_LIBOQS=absent.so pqledger check holds.jsonl --provider liboqs").status,
            2);
}

TEST_F(Program, ATransactionThatIsAllFixedBytesHasNoCaseWithoutThem) {
  const Fields result =
      json("capacity --timings paper --schemes ML-DSA-44 --key stored --aggregate 100%");
  EXPECT_EQ(row_of(result, "ML-DSA-44").number("tx_per_block"), 8474);  // 1,000,000 / 118
  EXPECT_EQ(row_of(result, "ML-DSA-44", "sensitivity").number("fixed_bytes"), 45);
}

}  // namespace
}  // namespace pqledger::testing
