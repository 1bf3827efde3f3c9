#include "pqledger/study.hpp"

#include "support/errors.hpp"
#include "support/scratch.hpp"

namespace pqledger::study {
namespace {

TEST(Study, ThePapersTimingsGiveItsTable5) {
  const analysis::Assessment result =
      assess({.selection = {.schemes = "mldsa44"}, .timings = open_source("paper")});
  ASSERT_EQ(result.rows.size(), 1U);
  EXPECT_EQ(result.rows[0].bounds.tx_per_block, 259);
  EXPECT_NEAR(result.rows[0].bounds.headroom->value, 1622, 0.5);
}

TEST(Study, AdviceKeepsToTheSelectionAndTheRequirements) {
  const Advised result = advise(
      {.selection = {.schemes = "ML-DSA", .levels = {2, 3}}, .timings = open_source("paper")},
      {.min_level = 3});
  ASSERT_EQ(result.advice.schemes.size(), 2U);
  ASSERT_EQ(result.advice.shortlist().size(), 1U);
  EXPECT_EQ(result.advice.shortlist()[0]->row.label, "ML-DSA-65");
}

TEST(Study, ALedgerThatWasEditedByHandIsCheckedAsAFileIs) {
  AssessRequest request{.timings = open_source("paper")};
  request.ledger.verifiers.push_back({.schemes = {"ML-DSA-45"}});
  EXPECT_REFUSED(assess(request), "ML-DSA-45");
}

TEST(Study, ACancelledMeasurementStopsAndLeavesAFileThatOpens) {
  testing::Scratch scratch;
  std::stop_source cancel;
  double reached = 0;
  const Observer observer{.on_progress =
                              [&](double done, const std::string&) {
                                reached = done;
                                if (done > 0.5) {
                                  cancel.request_stop();
                                }
                              },
                          .stop = cancel.get_token()};
  const MeasureRequest request{.selection = {.schemes = "Ed25519"},
                               .operations = {Operation::verify},
                               .plan = {.protocol = measure::Protocol::fixed,
                                        .runs = 4,
                                        .warm_up_calls = 1,
                                        .timed_calls = 5},
                               .run_file = scratch.path("run.jsonl")};
  EXPECT_THROW((void)take_timings(request, observer), Cancelled);
  EXPECT_LE(reached, 0.75);
  EXPECT_TRUE(assess({.timings = open_source(request.run_file)}).rows.at(0).bounds.verify_tps);
}

}  // namespace
}  // namespace pqledger::study
