#include "estimator.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <utility>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "catalogue/baseline.hpp"
#include "stats/bootstrap.hpp"

namespace pqledger::measure {
namespace {

/// The relative standard deviation of one series between processes, beyond what rounds and pools
/// show. It comes from where code and heap land in memory, which one process cannot vary.
/// bench/protocols.py checks the coverage that results.
constexpr double kProcessError = 0.002;

/// One series' timings, in microseconds.
struct Samples {
  stats::Clusters by_cluster;
  std::map<int, std::vector<double>> by_run;
  std::map<std::pair<int, std::size_t>, std::vector<double>>
      by_triple;  ///< By run, and place in its pool.
};

class Estimator {
 public:
  Estimator(const Recording& recording, const Kept& kept, Enough enough,
            const AnalysisOptions& options)
      : header_(&recording.header),
        enough_(enough),
        options_(&options),
        clock_spread_(clock_speed_spread(recording)) {
    // A cluster is one state of the machine, which all schemes saw. Without interleaving no round
    // is that, so the whole run is one.
    const Round* previous = nullptr;
    for (std::size_t i = 0; i < recording.rounds.size(); ++i) {
      const Round& round = recording.rounds[i];
      for (std::size_t j = 0; j < round.blocks.size(); ++j) {
        if (!kept[i][j]) {
          continue;
        }
        const bool is_new = previous == nullptr ||
                            (is_interleaved(header_->plan.protocol) ? previous != &round
                                                                    : previous->run != round.run);
        clusters_ += is_new ? 1 : 0;
        previous = &round;
        const Block& block = round.blocks[j];
        parts_[{block.subject, block.operation}].push_back({&round, &block, clusters_ - 1});
      }
    }
    selection_ = stats::select_clusters(clusters_, options.draws, Rng(*options.seed, "clusters"));
  }

  std::vector<Series> run() {
    for (std::size_t subject = 0; subject < header_->subjects.size(); ++subject) {
      for (const Operation operation : header_->subjects[subject].operations) {
        series_.push_back({.subject = subject, .operation = operation});
      }
    }
    draws_.resize(series_.size());
    parallel_for(series_.size(), options_->threads,
                 [&](std::size_t i) { draws_[i] = describe(series_[i]); });
    parallel_for(series_.size(), options_->threads, [&](std::size_t i) { add_ratios(i); });
    return std::move(series_);
  }

 private:
  struct Part {
    const Round* round;
    const Block* block;
    std::size_t cluster;
  };

  static Estimate with_interval(double value, std::vector<double> draws) {
    const auto interval = stats::percentile_interval(std::move(draws));
    return interval ? Estimate{value, Interval{std::min(interval->low, value),
                                               std::max(interval->high, value)}}
                    : Estimate{value};
  }

  [[nodiscard]] Estimate ratio_of(std::size_t i, std::size_t reference) const {
    std::vector<double> ratios(std::min(draws_[i].size(), draws_[reference].size()));
    std::ranges::transform(draws_[i], draws_[reference], ratios.begin(), std::divides{});
    return with_interval(series_[i].median.value / series_[reference].median.value,
                         std::move(ratios));
  }

  void add_ratios(std::size_t i) {
    Series& series = series_[i];
    const Scheme& scheme = header_->subjects[series.subject].scheme;
    // A prepared verification is set against another prepared one only for want of a plain one.
    const Operation plain = catalogue::reference_operation(series.operation);
    const bool has_plain =
        std::ranges::any_of(series_, [&](const Series& other) { return other.operation == plain; });
    const Operation wanted = has_plain ? plain : series.operation;
    for (std::size_t other = 0; other < series_.size() && series.pooled.count > 0; ++other) {
      if (series_[other].operation != wanted || series_[other].pooled.count == 0) {
        continue;
      }
      if (!series.ratio && is_baseline_of(scheme, series_[other])) {
        series.ratio = ratio_of(i, other);
      }
      const Scheme& reference = header_->subjects[series_[other].subject].scheme;
      if (reference.is_classical() && !series.classical_ratios.contains(reference.name)) {
        series.classical_ratios[reference.name] = ratio_of(i, other);
      }
    }
  }

  [[nodiscard]] bool is_baseline_of(const Scheme& scheme, const Series& other) const {
    const Subject& subject = header_->subjects[other.subject];
    return catalogue::is_baseline_of(scheme, options_->baseline, subject.scheme.name,
                                     subject.provider);
  }

  [[nodiscard]] Samples gather(Series& series) const {
    Samples samples{.by_cluster = stats::Clusters(clusters_)};
    const auto found = parts_.find({series.subject, series.operation});
    if (found == parts_.end()) {
      return samples;
    }
    series.blocks = found->second.size();
    series.smallest_pool = SIZE_MAX;
    for (const auto& [round, block, cluster] : found->second) {
      const std::size_t pool = std::max<std::size_t>(round->pool_sizes.at(block->subject), 1);
      const std::size_t places = series.operation == Operation::verify_batch
                                     ? std::max<std::size_t>(pool / kBatchSize, 1)
                                     : pool;
      series.smallest_pool = std::min(series.smallest_pool, pool);
      series.is_long = series.is_long || block->is_long;
      for (std::size_t call = 0; call < block->ns.size(); ++call) {
        const double us = block->ns[call] / 1e3;
        samples.by_cluster[cluster].push_back(us);
        samples.by_run[round->run].push_back(us);
        if (has_pool_error(series)) {
          samples.by_triple[{round->run, (block->first_triple + call) % places}].push_back(us);
        }
      }
    }
    series.clusters = static_cast<std::size_t>(std::ranges::count_if(
        samples.by_cluster, [](const std::vector<double>& values) { return !values.empty(); }));
    return samples;
  }

  /// Signing and key generation draw fresh randomness; a verification costs what its triple costs.
  [[nodiscard]] bool has_pool_error(const Series& series) const {
    return header_->plan.protocol == Protocol::quiet &&
           catalogue::reference_operation(series.operation) == Operation::verify;
  }

  /// The bootstrap's medians; none if the data cannot bear an interval.
  [[nodiscard]] std::vector<double> draw(const Series& series, Samples samples) const {
    const bool quiet = header_->plan.protocol == Protocol::quiet;
    if (series.clusters < (quiet ? 4U : 2U) ||
        (has_pool_error(series) && samples.by_triple.size() < 2)) {
      return {};
    }
    // Each series has streams of its own, so no thread count or other series changes its draws.
    const std::string name =
        header_->subjects[series.subject].full_name() + to_string(series.operation);
    const std::uint64_t seed = *options_->seed;
    auto draws =
        stats::bootstrap_medians(std::move(samples.by_cluster), selection_, Rng(seed, name));
    if (quiet) {
      const auto processes = static_cast<double>(split(header_->id, '+').size());
      stats::widen(draws, kProcessError / std::sqrt(processes), 8, Rng(seed, name + " process"));
    }
    if (has_pool_error(series)) {
      std::vector<double> costs;
      costs.reserve(samples.by_triple.size());
      for (auto& [triple, values] : samples.by_triple) {
        costs.push_back(stats::median(std::move(values)));
      }
      stats::widen(draws, stats::median_error(costs), costs.size() - 1, Rng(seed, name + " pool"));
    }
    return draws;
  }

  /// Fills in all but the ratios, and returns the draws.
  std::vector<double> describe(Series& series) const {
    Samples samples = gather(series);
    if (series.blocks < enough_.blocks || series.clusters < enough_.clusters) {
      return {};
    }
    std::vector<double> pooled;
    std::vector<double> run_medians;
    series.fewest_per_run = SIZE_MAX;
    for (auto& [run, values] : samples.by_run) {
      pooled.insert(pooled.end(), values.begin(), values.end());
      series.fewest_per_run = std::min(series.fewest_per_run, values.size());
      run_medians.push_back(stats::median(std::move(values)));
    }
    series.pooled = stats::summarize(std::move(pooled));
    series.cv_percent = stats::variation_percent(run_medians);
    series.run_range = {std::ranges::min(run_medians), std::ranges::max(run_medians)};
    // The quiet filter may leave a run a handful of timings, which must not weigh as much as
    // another's thousands.
    const double value = header_->plan.protocol == Protocol::quiet ? series.pooled.median
                                                                   : stats::median(run_medians);
    std::vector<double> draws = draw(series, std::move(samples));
    // A host's clock speed wanders over minutes, so the next process may sit anywhere in the range
    // that this one saw. It saw only a few such spells, hence the few degrees of freedom.
    // This moves every time alike, and no ratio.
    std::vector<double> absolute = draws;
    if (clock_spread_ > 0) {
      stats::widen(absolute, clock_spread_, 4, Rng(*options_->seed, "clock"));
    }
    series.median = with_interval(value, std::move(absolute));
    return draws;
  }

  const Header* header_;
  Enough enough_;
  const AnalysisOptions* options_;
  double clock_spread_;
  std::map<std::pair<std::size_t, Operation>, std::vector<Part>> parts_;
  std::size_t clusters_ = 0;
  stats::Selection selection_;
  std::vector<Series> series_;
  std::vector<std::vector<double>> draws_;
};

}  // namespace

std::vector<Series> estimate(const Recording& recording, const Kept& kept, Enough enough,
                             const AnalysisOptions& options) {
  return Estimator(recording, kept, enough, options).run();
}

}  // namespace pqledger::measure
