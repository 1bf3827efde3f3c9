#include <algorithm>
#include <map>
#include <utility>

#include <fmt/core.h>

#include "base/text.hpp"
#include "header_record.hpp"
#include "io/fields.hpp"
#include "io/line_reader.hpp"
#include "measure/run_file.hpp"

namespace pqledger::measure {
namespace {

constexpr std::int64_t kMostCount = 1'000'000'000'000;
constexpr std::int64_t kMostRounds = 2000;  // In a run; the sequential protocol has one a subject.
constexpr std::size_t kMostLinesInRound = 100'000;

std::vector<double> durations(const Fields& record, std::string_view key) {
  std::vector<double> values = record.magnitudes(key);
  if (std::ranges::any_of(values, [](double ns) { return ns < 1 || ns > 1e15; })) {
    record.fail(key, "holds a time that is not from 1 to 10^15 ns, so the file is damaged");
  }
  return values;
}

std::map<int, std::vector<double>> read_rates(const Fields& item) {
  std::map<int, std::vector<double>> rates;
  for (const Fields& one : item.has("rates") ? item.objects("rates") : std::vector<Fields>{}) {
    rates[static_cast<int>(one.integer("threads", 1, kMostThreads))] = one.magnitudes("per_s");
  }
  for (const auto& [threads, values] : rates) {
    if (!rates.contains(1) || values.size() != rates.at(1).size() ||
        std::ranges::any_of(values, [](double rate) { return rate < 1e-6 || rate > 1e15; })) {
      item.fail("rates", "each count needs one positive rate for each of one thread");
    }
  }
  return rates;
}

Windows read_windows(const Fields& record, const Block& block) {
  Windows windows{.integer_ns = durations(record, "window_integer_ns"),
                  .chain_ns = durations(record, "window_chain_ns"),
                  .repeats = static_cast<int>(record.integer("window_repeats", 1, 1000)),
                  .visit = static_cast<std::size_t>(record.integer("visit", 0, kMostCount)),
                  .lost_core = record.flag("lost_core")};
  std::size_t calls = 0;
  for (const double count : record.magnitudes("window_calls")) {
    calls += windows.calls.emplace_back(static_cast<std::size_t>(std::min(count, 1e9)));
  }
  const std::size_t readings = windows.integer_ns.size();
  const bool fits = block.is_long
                        ? windows.calls.empty() && block.ns.size() == 1
                        : windows.calls.size() + 1 == readings && calls == block.ns.size();
  if (!fits || readings < 2 || windows.chain_ns.size() != readings ||
      std::ranges::count(windows.calls, 0U) > 0) {
    record.fail("window_calls",
                "does not match the line's calls and readings; the file is damaged");
  }
  return windows;
}

class RunReader {
 public:
  explicit RunReader(LineReader lines)
      : lines_(std::move(lines)), label_(file_label(lines_.name())) {}

  Recording read() {
    read_first_line();
    for (auto line = next_line(); line;) {
      Tree record;
      try {
        record = parse_json(*line, lines_.name(), lines_.line());
      } catch (const InputError&) {
        // A write that was cut short can only be the last line.
        if (next_line() || ended_) {
          throw;
        }
        break;
      }
      add(Fields(record, lines_.name()));
      line = next_line();
    }
    if (recording_.rounds.empty()) {
      throw InputError(fmt::format(
          "{}: the measurement stopped before its first round was finished; measure again",
          lines_.name()));
    }
    recording_.complete = ended_;
    if (!ended_) {
      recording_.warnings.push_back(
          fmt::format("{} is incomplete, as its measurement was interrupted; using its {}", label_,
                      counted(recording_.rounds.size(), "finished round")));
    }
    return std::move(recording_);
  }

 private:
  std::optional<std::string> next_line() {
    auto line = lines_.next();
    while (line && trim(*line).empty()) {
      line = lines_.next();
    }
    return line;
  }

  void read_first_line() {
    const auto line = next_line();
    if (!line || !trim(*line).starts_with('{') || trim(*line) == "{") {
      throw InputError(fmt::format("{}: {}; `pqledger measure --out FILE` writes a run file",
                                   lines_.name(),
                                   line ? "not a pqledger run file" : "it is empty"));
    }
    recording_.header = read_header(parse_json(*line, lines_.name(), lines_.line()), lines_.name());
    for (const Subject& subject : recording_.header.subjects) {
      subjects_.emplace(subject.full_name(), subjects_.size());
    }
  }

  void add(const Fields& record) {
    const std::string kind = record.text("record");
    if (ended_ || kind == "header") {
      record.fail("record", "a second measurement starts here; keep each in a file of its own");
    }
    if (kind == "timings") {
      add_timings(record);
    } else if (kind == "round") {
      close_round(record);
    } else if (kind == "end") {
      if (record.integer("rounds", 0, kMostPooledRuns * kMostRounds) !=
              std::ssize(recording_.rounds) ||
          open_.run != 0) {
        record.fail("rounds", "is not the number of rounds above it, so lines have been lost");
      }
      if (record.has("ended_by")) {
        recording_.ending = record.parsed("ended_by", parse_ending);
      }
      ended_ = true;
    } else {
      record.fail("record", "'" + kind + "' is no kind of record; the file is damaged");
    }
  }

  /// Checks that the record belongs to the open round, or starts a later one than the last.
  void enter_round(const Fields& record) {
    const std::pair place(static_cast<int>(record.integer("run", 1, recording_.header.plan.runs)),
                          static_cast<int>(record.integer("round", 1, kMostRounds)));
    const auto& rounds = recording_.rounds;
    if (open_.run != 0
            ? place != std::pair(open_.run, open_.round)
            : !rounds.empty() && place <= std::pair(rounds.back().run, rounds.back().round)) {
      record.fail("round", "is out of order, so lines have been lost, repeated or moved");
    }
    std::tie(open_.run, open_.round) = place;
  }

  [[nodiscard]] std::size_t subject_of(const Fields& record) const {
    const std::string name = record.text("scheme") + "@" + record.text("provider");
    const auto found = subjects_.find(name);
    if (found == subjects_.end()) {
      record.fail("scheme", fmt::format("the header does not list {}; the file is damaged", name));
    }
    return found->second;
  }

  void add_timings(const Fields& record) {
    enter_round(record);
    if (open_.blocks.size() == kMostLinesInRound) {
      record.fail("round", "has more than the 100,000 lines allowed; the file is damaged");
    }
    Block& block = open_.blocks.emplace_back(
        Block{.subject = subject_of(record),
              .operation = record.parsed("operation", parse_operation),
              .ns = durations(record, "ns"),
              .first_triple = static_cast<std::size_t>(
                  record.optional_integer("first_triple", 0, kMostCount).value_or(0)),
              .is_long = record.has("off_core_ns"),
              .off_core_ns = record.has("off_core_ns") ? record.number("off_core_ns") : 0});
    if (std::ranges::count(recording_.header.subjects[block.subject].operations, block.operation) ==
        0) {
      record.fail("operation", "the header does not list it for this scheme; the file is damaged");
    }
    if (const Plan& plan = recording_.header.plan;
        plan.protocol == Protocol::quiet && plan.has_windows) {
      block.windows = read_windows(record, block);
    }
  }

  [[nodiscard]] Observation read_observation(const Fields& item) const {
    Observation observation{
        .subject = subject_of(item),
        .signatures = item.integer("signatures", 0, kMostCount),
        .signature_bytes = item.integer("signature_bytes", 0, kMostCount),
        .longest_signature_bytes = item.integer("longest_signature_bytes", 0, kMostCount),
        .accept_ns = durations(item, "accept_ns"),
        .reject_ns = durations(item, "reject_ns"),
        .rates = read_rates(item)};
    if (observation.accept_ns.size() != observation.reject_ns.size()) {
      item.fail("reject_ns", "must have one time for each in accept_ns");
    }
    const Fields footprints = item.object("footprints");
    for (const std::string& name : footprints.keys()) {
      const Fields one = footprints.object(name);
      try {
        observation.footprints[parse_operation(name)] = {
            one.optional_integer("stack_bytes", 0, kMostCount),
            one.optional_integer("heap_bytes", 0, kMostCount)};
      } catch (const InputError& error) {
        item.fail("footprints", error.what());
      }
    }
    return observation;
  }

  void read_probes(const Fields& record) {
    open_.hash_probe_ns = durations(record, "hash_probe_ns");
    open_.ecdsa_probe_ns = durations(record, "ecdsa_probe_ns");
    if (recording_.header.plan.protocol != Protocol::quiet) {
      return;
    }
    open_.integer_probe_ns = durations(record, "integer_probe_ns");
    open_.chain_probe_ns = durations(record, "chain_probe_ns");
    for (const auto* readings : {&open_.hash_probe_ns, &open_.ecdsa_probe_ns,
                                 &open_.integer_probe_ns, &open_.chain_probe_ns}) {
      if (readings->size() != open_.blocks.size() + 1) {
        record.fail("record", "each probe needs one reading more than the round has slices");
      }
    }
  }

  void close_round(const Fields& record) {
    enter_round(record);
    double timings = 0;
    for (const Block& block : open_.blocks) {
      timings += static_cast<double>(block.ns.size());
    }
    if (record.number("timings") != timings) {
      record.fail("timings", fmt::format("the lines above hold {}, so some have been lost or "
                                         "repeated; use the file as it was written",
                                         timings));
    }
    open_.started_s = record.number("started_s");
    read_probes(record);
    if (record.has("observations")) {
      for (const Fields& item : record.objects("observations")) {
        open_.observations.push_back(read_observation(item));
      }
    }
    for (const double size : record.magnitudes("pool_sizes")) {
      open_.pool_sizes.push_back(static_cast<std::size_t>(std::min(size, 1e9)));
    }
    if (open_.pool_sizes.size() != recording_.header.subjects.size()) {
      record.fail("pool_sizes", "must have one number for each subject of the header");
    }
    recording_.rounds.push_back(std::exchange(open_, {}));
  }

  LineReader lines_;
  std::string label_;
  Recording recording_;
  std::map<std::string, std::size_t> subjects_;
  Round open_;  ///< Its run is 0 between rounds.
  bool ended_ = false;
};

}  // namespace

Recording read_run(LineReader lines) { return RunReader(std::move(lines)).read(); }

Recording read_run(const std::string& path) { return read_run(LineReader(path, kRunFileLimits)); }

}  // namespace pqledger::measure
