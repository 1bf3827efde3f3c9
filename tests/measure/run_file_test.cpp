#include "measure/run_file.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "measure/analysis.hpp"
#include "simulated_machine.hpp"
#include "support/errors.hpp"
#include "support/scratch.hpp"

namespace pqledger::measure {
namespace {

using testing::replaced;

class RunFile : public ::testing::Test {
 protected:
  static Recording record(const char* second = "B") {
    testing::SimulatedMachine machine;
    machine.clock.slowdown = [](double time) { return 1 + time; };
    machine.add("A", {});
    machine.add(second, {.verify = 300}, {Operation::sign, Operation::verify});
    return machine.measure({.protocol = Protocol::paper, .seconds = 0.04, .runs = 2});
  }

  std::string stored(const std::string& name, const Recording& recording) {
    write_run(scratch.path(name), recording);
    return scratch.read(name);
  }

  Recording read_text(const std::string& text) {
    return read_run(scratch.write("edited.jsonl", text));
  }

  testing::Scratch scratch;
};

TEST_F(RunFile, GivesBackEveryTimingWithItsRunRoundAndProbes) {
  const Recording written = record();
  const std::string text = stored("run.jsonl", written);
  const Recording read = read_text(text);
  ASSERT_EQ(read.rounds.size(), 16U);
  for (std::size_t i = 0; i < 16; ++i) {
    const auto content = [&](const Recording& recording) {
      const Round& round = recording.rounds[i];
      return std::tuple(round.run, round.round, round.hash_probe_ns, round.ecdsa_probe_ns,
                        round.blocks.size(), round.blocks.back().subject,
                        round.blocks.back().operation, round.blocks.back().ns);
    };
    EXPECT_EQ(content(read), content(written));
  }
  EXPECT_TRUE(read.warnings.empty());
  EXPECT_EQ(stored("again.jsonl", read), text);
}

TEST_F(RunFile, AQuietRecordingGivesTheSameAnalysisAfterwards) {
  testing::SimulatedMachine machine;
  machine.clock.contention = [](double time) { return std::fmod(time, 0.4) > 0.3 ? 1 : 0; };
  machine.clock.preemption = [](double time) { return time > 1.5 ? 1 : 0; };
  machine.add("A", {.verify = 500, .spread = 0.1});
  machine.add("B", {.sign = 2000, .sensitivity = 1}, {Operation::sign, Operation::verify});
  const Recording written = machine.measure({.seconds = 2, .runs = 1});
  const std::string text = stored("run.jsonl", written);
  const auto digest = [](const Recording& recording) {
    const Analysis analysis = analyze(recording, {.draws = 100});
    std::vector<double> figures{analysis.quietness->operations_per_cycle,
                                *rejection_share(analysis.observations[0])};
    for (const Series& series : analysis.series) {
      figures.insert(figures.end(),
                     {series.median.interval->low, series.kept_percent, series.pooled.mean});
    }
    return figures;
  };
  EXPECT_EQ(digest(read_text(text)), digest(written));
  EXPECT_REFUSED(read_text(replaced(text, R"("chain_probe_ns":[)", R"("chain_probe_ns":[1,)")),
                 "one reading more");
  EXPECT_REFUSED(read_text(replaced(text, R"("window_calls":[)", R"("window_calls":[1,)")),
                 "does not match");
  EXPECT_REFUSED(read_text(replaced(text, R"("window_chain_ns":[)", R"("window_chain_ns":[1,)")),
                 "does not match");
  EXPECT_EQ(read_text(text).ending, Ending::plan);
}

TEST_F(RunFile, CutAnywhereItOpensWithEveryFinishedRoundAndAWarning) {
  const std::string text = stored("run.jsonl", record());
  std::vector<std::size_t> round_ends;
  for (std::size_t at = 0; (at = text.find(R"({"record":"round")", at + 1)) != std::string::npos;) {
    round_ends.push_back(text.find('\n', at));
  }
  std::vector<std::size_t> cuts{round_ends[3] - 1, round_ends[3], round_ends[3] + 1,
                                text.size() - 2};
  for (std::size_t cut = round_ends.front(); cut < text.size() - 2; cut += 97) {
    cuts.push_back(cut);
  }
  for (const std::size_t cut : cuts) {
    const Recording read = read_text(text.substr(0, cut));
    ASSERT_EQ(std::ssize(read.rounds),
              std::ranges::count_if(round_ends, [&](auto end) { return end <= cut; }));
    ASSERT_THAT(read.warnings,
                ::testing::ElementsAre(::testing::StartsWith("edited.jsonl is incomplete")));
  }
  // After a power cut, a file may end in zeros.
  EXPECT_EQ(read_text(text.substr(0, round_ends[4] + 20) + std::string(500, '\0')).rounds.size(),
            5U);
  EXPECT_REFUSED(read_text(text.substr(0, round_ends[0] - 1)), "before its first round");
}

TEST_F(RunFile, DamageElsewhereIsRefusedWithItsLine) {
  const std::string text = stored("run.jsonl", record());
  const std::vector<std::string> lines = split(text, '\n');
  EXPECT_REFUSED(read_text(replaced(text, lines[1], lines[1].substr(0, 50))), ":2: not valid JSON");
  EXPECT_REFUSED(read_text(replaced(text, lines[1] + "\n", "")), "some have been lost");
  EXPECT_REFUSED(read_text(replaced(text, lines[1], lines[1] + "\n" + lines[1])), "or repeated");
  EXPECT_REFUSED(read_text(replaced(text, lines[4] + "\n", "")), "out of order");
  EXPECT_REFUSED(read_text(replaced(text, R"("ns":[)", R"("ns":[-)")), ":2: ns: item 1");
  EXPECT_REFUSED(read_text(replaced(text, R"("round":1,"scheme":")", R"("round":1,"scheme":"Z)")),
                 "does not list");
  EXPECT_REFUSED(read_text(text + text), "a second measurement");
  EXPECT_REFUSED(read_text(replaced(text, R"("format_version":1)", R"("format_version":99)")),
                 "upgrade pqledger");
  EXPECT_REFUSED(read_text("scheme,verify_ms\n"), "not a pqledger run file");
  EXPECT_REFUSED(read_text(""), "empty");
}

TEST_F(RunFile, ALongBlockStaysWithinTheLineLimit) {
  Recording recording = record();
  recording.rounds.resize(1);
  recording.rounds[0].blocks = {{0, Operation::verify, std::vector<double>(250'000, 7)}};
  std::size_t count = 0;
  const Recording read = read_text(stored("run.jsonl", recording));
  for (const Block& block : read.rounds.at(0).blocks) {
    EXPECT_LE(block.ns.size(), 100'000U);
    count += block.ns.size();
  }
  EXPECT_EQ(count, 250'000U);
}

TEST_F(RunFile, FilesPoolAsFurtherRuns) {
  stored("1", record("B"));
  stored("2", record("C"));
  const Recording pooled = read_runs(std::vector{scratch.path("1"), scratch.path("2")});
  ASSERT_EQ(pooled.header.subjects.size(), 3U);
  EXPECT_EQ(pooled.rounds.back().run, 4);
  for (const Block& block : pooled.rounds.back().blocks) {
    EXPECT_NE(pooled.header.subjects[block.subject].scheme.name, "B");
  }
  EXPECT_EQ(read_text(stored("pool", pooled)).rounds.size(), 32U);
  EXPECT_REFUSED(read_runs(std::vector{scratch.path("pool"), scratch.path("2")}),
                 "the same measurement");
}

TEST_F(RunFile, UnlikeMeasurementsAreNotPooled) {
  stored("first", record());
  const auto pool_with = [&](const std::function<void(Header&)>& change) {
    Recording other = record();
    change(other.header);
    stored(other.header.id, other);
    return read_runs(std::vector{scratch.path("first"), scratch.path(other.header.id)});
  };
  EXPECT_REFUSED(pool_with([](Header& header) { header.machine.cpu = "other"; }),
                 "its CPU is 'other'");
  EXPECT_REFUSED(pool_with([](Header& header) { header.plan.protocol = Protocol::sequential; }),
                 "protocol");
  EXPECT_REFUSED(pool_with([](Header& header) { header.machine.libraries["simulated"] = "2"; }),
                 "simulated version");
}

}  // namespace
}  // namespace pqledger::measure
