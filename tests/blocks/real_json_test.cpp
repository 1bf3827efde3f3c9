#include "io/fields.hpp"
#include "json_samples.hpp"
#include "support/shared.hpp"

namespace pqledger::blocks::samples {
namespace {

void expect_count(const Result& result, const Fields& expected, const std::string& name) {
  const auto& value = expected.at(name).value;
  if (const auto* number = std::get_if<std::int64_t>(&value)) {
    EXPECT_EQ(result.count(name), *number) << name;
  } else if (const auto* text = std::get_if<std::string>(&value)) {
    EXPECT_EQ(result.count<std::string>(name), *text) << name;
  } else {
    const Fields by_type = expected.object(name);
    const auto parts = result.count<std::vector<Counts::Part>>(name);
    EXPECT_EQ(parts.size(), by_type.keys().size());
    for (const Counts::Part& part : parts) {
      EXPECT_EQ(part.count, by_type.integer(part.name, 0, 10'000)) << part.name;
    }
  }
}

TEST(RealJsonBlocks, MatchEveryIndependentCount) {
  SKIP_WITHOUT_SHARED("ledgers/expected.json");
  const Tree tree =
      parse_json(testing::read_file(testing::shared_path("ledgers/expected.json")), "expected", 1);
  const Fields files(tree, "expected");
  int checked = 0;
  for (const std::string& file : files.keys()) {
    if (file.starts_with("ethereum") || file.starts_with("solana")) {
      SCOPED_TRACE(file);
      Result result;
      result.summary =
          read_file(testing::shared_path("ledgers/blocks/" + file), {}, result.keeper());
      for (const std::string& name : files.object(file).keys()) {
        expect_count(result, files.object(file), name);
      }
      ++checked;
    }
  }
  EXPECT_GE(checked, 5);
}

}  // namespace
}  // namespace pqledger::blocks::samples
