#include <gmock/gmock.h>

#include "document/render.hpp"
#include "pqledger/catalogue.hpp"
#include "report/migration.hpp"
#include "report/replay.hpp"

namespace pqledger::report {
namespace {

using ::testing::HasSubstr;

Assessment sizes_on(const std::string& name) {
  const Ledger ledger = load_ledger(name);
  return assess({{.scheme = find_scheme("ML-DSA-44")}}, {.scheme = find_scheme(ledger.baseline)},
                ledger, "unknown");
}

TEST(Sections, MigrationTakesTheLedgersOwnHoldings) {
  EXPECT_FALSE(migration_section(sizes_on("reference")));
  const std::string page =
      document::render_html({.sections = {migration_section(sizes_on("bitcoin")).value()}});
  EXPECT_THAT(page, HasSubstr("78.4 days (11,288 blocks)"));
  EXPECT_THAT(page, HasSubstr("63.8% of all outputs"));  // 1 - 3 × 438 / (4069 - 438)
}

TEST(Sections, ReplayLeavesTheMainTableToTheStudy) {
  Replayed replayed{.chains = {{blocks::Chain::other, sizes_on("reference")}}};
  replayed.chains.front().sums.add(
      {.transactions = {{.kind = "pay", .credentials = {1, 1}, .bytes = 400, .kept_bytes = 268}}});
  const document::Document study{.sections = {replay_section(replayed)}};
  EXPECT_THAT(document::render_html(study), HasSubstr("keeps 10.0% of its capacity"));
  EXPECT_THAT(document::render_json(study),
              ::testing::AllOf(HasSubstr(R"("rows": [])"), HasSubstr(R"("bytes_after": 4000)")));
}

}  // namespace
}  // namespace pqledger::report
