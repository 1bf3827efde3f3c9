#include "measure/analysis.hpp"

#include <algorithm>
#include <functional>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "base/text.hpp"
#include "estimator.hpp"
#include "measure/sampling.hpp"

namespace pqledger::measure {
namespace {

/// With fewer clusters, a percentile bootstrap covers far less than it states.
constexpr std::size_t kFewClusters = 6;
constexpr Enough kEnoughQuiet{.blocks = 8, .clusters = 4};

Kept keep_all(const Recording& recording) {
  Kept kept;
  for (const Round& round : recording.rounds) {
    kept.emplace_back(round.blocks.size(), true);
  }
  return kept;
}

std::vector<ProbeReading> read_probes(const std::vector<Round>& rounds) {
  std::vector<ProbeReading> readings;
  std::vector<double> hashes;
  for (const Round& round : rounds) {
    if (round.hash_probe_ns.empty() || round.ecdsa_probe_ns.empty()) {
      return {};
    }
    hashes.push_back(stats::median(round.hash_probe_ns));
    readings.push_back({.run = round.run,
                        .round = round.round,
                        .hash_us = hashes.back() / 1e3,
                        .ecdsa_us = stats::median(round.ecdsa_probe_ns) / 1e3});
    if (!round.integer_probe_ns.empty()) {
      readings.back().integer_us = stats::median(round.integer_probe_ns) / 1e3;
    }
  }
  const double typical = stats::median(hashes);
  for (std::size_t i = 0; i < readings.size(); ++i) {
    readings[i].hash_excess_percent = 100 * (hashes[i] - typical) / typical;
  }
  return readings;
}

/// Applies the protocol's own filter, and notes in the analysis what it did.
Kept filter(const Recording& recording, Analysis& analysis) {
  const bool quiet = recording.header.plan.protocol == Protocol::quiet;
  Kept kept = keep_all(recording);
  if (quiet) {
    QuietSlices slices = find_quiet_slices(recording);
    analysis.quietness = slices.quietness;
    kept = std::move(slices.kept);
  }
  for (std::size_t i = 0; i < analysis.probes.size(); ++i) {
    ProbeReading& reading = analysis.probes[i];
    reading.excluded = !quiet && reading.hash_excess_percent > kRoundFilterPercent;
    if (reading.excluded) {
      kept[i].flip();
    }
    if (!kept[i].empty()) {
      reading.kept_percent = 100.0 * static_cast<double>(std::ranges::count(kept[i], true)) /
                             static_cast<double>(kept[i].size());
    }
  }
  return kept;
}

std::vector<Observation> sum_observations(const Recording& recording) {
  std::vector<Observation> all(recording.header.subjects.size());
  for (std::size_t subject = 0; subject < all.size(); ++subject) {
    all[subject].subject = subject;
  }
  for (const Round& round : recording.rounds) {
    for (const Observation& observation : round.observations) {
      all.at(observation.subject).add(observation);
    }
  }
  return all;
}

/// Pairs are formed within a round, since pooled files may have had different thread counts.
std::vector<Scaling> scaling_of(const Recording& recording, const AnalysisOptions& options) {
  struct Turns {
    std::vector<double> one;
    std::vector<double> many;
  };
  std::map<std::pair<std::size_t, int>, Turns> all;
  for (const Round& round : recording.rounds) {
    for (const Observation& seen : round.observations) {
      for (const auto& [threads, rates] : seen.rates) {
        for (std::size_t i = 0; threads > 1 && i < rates.size(); ++i) {
          Turns& turns = all[{seen.subject, threads}];
          turns.one.push_back(seen.rates.at(1)[i]);
          turns.many.push_back(rates[i]);
        }
      }
    }
  }
  std::vector<Scaling> results;
  for (const auto& [key, turns] : all) {
    // The host keeps a state for many turns, so the bootstrap resamples stretches of them.
    RoundSamples speedups;
    for (std::size_t i = 0; i < turns.one.size(); ++i) {
      speedups.add(i * kRounds / turns.one.size(), turns.many[i] / turns.one[i]);
    }
    results.push_back({key.first, key.second, turns.one.size(), stats::median(turns.one),
                       stats::median(turns.many), speedups.median(Rng(*options.seed, "threads"))});
  }
  return results;
}

void warn_about(Analysis& analysis, const std::function<bool(const Series&)>& applies,
                std::string_view problem) {
  std::vector<std::string> names;
  for (const Series& series : analysis.series) {
    if (applies(series)) {
      names.push_back(fmt::format("{} {}", analysis.header.subjects[series.subject].scheme.name,
                                  to_string(series.operation)));
    }
  }
  if (!names.empty()) {
    analysis.warnings.push_back(fmt::format("{}: {}", in_few_words(names), problem));
  }
}

/// A series of which the filter keeps too little, or of whose baseline it does, is given as
/// observed.
void fall_back(Analysis& analysis) {
  for (std::size_t i = 0; i < analysis.series.size(); ++i) {
    Series& series = analysis.series[i];
    Series& observed = analysis.unfiltered[i];
    observed.kept_percent = 100.0 * static_cast<double>(series.blocks) /
                            static_cast<double>(std::max<std::size_t>(observed.blocks, 1));
    series.kept_percent = observed.kept_percent;
    observed.as_observed = true;
    if (series.pooled.count == 0 || (observed.ratio && !series.ratio)) {
      series = observed;
    }
    // So is its ratio to any other classical scheme of which the filter keeps nothing.
    series.classical_ratios.insert(observed.classical_ratios.begin(),
                                   observed.classical_ratios.end());
  }
  const auto is_empty = [](const Series& series) { return series.pooled.count == 0; };
  warn_about(analysis, is_empty, "no finished round holds a timing");
  std::erase_if(analysis.series, is_empty);
  std::erase_if(analysis.unfiltered, is_empty);
}

void warn_about_thin_data(Analysis& analysis) {
  const Plan& plan = analysis.header.plan;
  if (analysis.quietness && analysis.quietness->contended_throughout) {
    analysis.warnings.push_back(
        fmt::format("the core was shared throughout: even at its best, the integer probe got "
                    "{:.1f} operations a cycle where the chain probe says that 3 or more were to "
                    "be had. There is no quiet figure, and all are as observed; stop other work, "
                    "try another --cpu, or measure at another time",
                    analysis.quietness->operations_per_cycle));
  } else {
    warn_about(analysis, &Series::as_observed,
               analysis.quietness
                   ? "too few quiet slices, so the figure is as observed; raise --seconds, or stop "
                     "other work"
                   : "timed only in rounds that the filter sets aside, so those rounds are used");
  }
  const bool interleaved = is_interleaved(plan.protocol);
  warn_about(
      analysis, [](const Series& series) { return series.clusters < kFewClusters; },
      fmt::format("timed in fewer than {} {}, so intervals are missing or too narrow; raise {}",
                  kFewClusters, interleaved ? "rounds" : "runs",
                  interleaved ? "--seconds" : "--runs"));
  if (plan.precision) {
    warn_about(
        analysis, [&](const Series& series) { return !series.is_within(*plan.precision); },
        fmt::format(
            "not within ±{:g}% when the budget ended; raise --seconds or --runs, or ask for less",
            100 * *plan.precision));
  }
}

}  // namespace

bool Series::is_within(double precision) const {
  const Estimate& estimate = ratio ? *ratio : median;
  return clusters >= kFewClusters && estimate.interval &&
         (estimate.interval->high - estimate.interval->low) / 2 <= precision * estimate.value;
}

std::size_t Analysis::excluded_rounds() const {
  return static_cast<std::size_t>(std::ranges::count_if(probes, &ProbeReading::excluded));
}

Analysis analyze(const Recording& recording, const AnalysisOptions& options) {
  const Header& header = recording.header;
  AnalysisOptions complete = options;
  complete.seed = options.seed.value_or(header.plan.seed);
  if (options.baseline.empty() || header.baseline.starts_with(options.baseline + "@")) {
    complete.baseline = header.baseline;
  }
  std::set<int> runs;
  for (const Round& round : recording.rounds) {
    runs.insert(round.run);
  }
  Analysis analysis{.header = header,
                    .baseline = complete.baseline,
                    .seed = *complete.seed,
                    .runs = runs.size(),
                    .probes = read_probes(recording.rounds),
                    .observations = sum_observations(recording),
                    .scaling = scaling_of(recording, complete),
                    .warnings = recording.warnings};
  std::ranges::copy(doubts_about(header.machine), std::back_inserter(analysis.warnings));

  const Kept all = keep_all(recording);
  const Kept kept = filter(recording, analysis);
  analysis.unfiltered = estimate(recording, all, {}, complete);
  analysis.series =
      kept == all && !analysis.quietness
          ? analysis.unfiltered
          : estimate(recording, kept, analysis.quietness ? kEnoughQuiet : Enough{}, complete);
  fall_back(analysis);
  warn_about_thin_data(analysis);
  return analysis;
}

std::vector<Costs> to_costs(const Analysis& analysis, const std::vector<Series>& series) {
  const Header& header = analysis.header;
  std::vector<Costs> all;
  all.reserve(header.subjects.size());
  for (const Subject& subject : header.subjects) {
    all.push_back({.scheme = subject.scheme,
                   .provider = subject.provider,
                   .provider_version = subject.provider_version,
                   .basis = Basis::measured});
  }
  for (const Series& one : series) {
    all.at(one.subject).timings[one.operation] = {one.median, one.ratio, one.classical_ratios};
  }
  for (const Scaling& one : analysis.scaling) {
    all.at(one.subject).speedups[one.threads] = one.speedup;
  }
  std::erase_if(all, [](const Costs& costs) { return costs.timings.empty(); });
  return all;
}

std::optional<double> rejection_share(const Observation& observation) {
  std::vector<double> shares(observation.reject_ns.size());
  std::ranges::transform(observation.reject_ns, observation.accept_ns, shares.begin(),
                         std::divides{});
  return shares.empty() ? std::nullopt : std::optional(stats::median(std::move(shares)));
}

}  // namespace pqledger::measure
