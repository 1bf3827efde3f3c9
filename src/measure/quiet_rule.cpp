#include "quiet_rule.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <span>
#include <utility>

#include "floor.hpp"

namespace pqledger::measure {
namespace {

/// A median over more calls than this shrugs off the one that lost its core.
constexpr std::size_t kFewCalls = 10;
/// One reading in so many of a long call may have met an interrupt.
constexpr std::size_t kReadingsAStray = 40;
constexpr std::size_t kClustersInARun = 16;

/// A mean of readings of the integer probe at its floor, which gauges the clock speed.
struct Gauge {
  double total_ns = 0;
  double readings = 0;

  void add(double ns) {
    total_ns += ns;
    ++readings;
  }
  [[nodiscard]] double ns() const { return total_ns / readings; }
};

/// The next process may run at any of the clock speeds that this one saw. On a virtual machine,
/// other guests also move the speed over minutes, which no short run sees.
double clock_error_of(const std::vector<Gauge>& clusters, const Machine& machine) {
  constexpr double kGuestsDrift = 0.015;
  std::vector<double> times(clusters.size());
  std::ranges::transform(clusters, times.begin(), &Gauge::ns);
  const double spread = stats::variation_percent(std::move(times)).value_or(0) / 100;
  return std::hypot(stats::student_975(kStatesInAProcess - 1) * spread,
                    is_virtual(machine) ? stats::kNormal975 * kGuestsDrift : 0);
}

class WindowRule {
 public:
  WindowRule(const Recording& recording, const Quietness& floor)
      : recording_(&recording), floor_(floor) {}

  Sample apply() {
    for (std::size_t i = 0; i < recording_->rounds.size(); ++i) {
      for (std::size_t j = 0; j < recording_->rounds[i].blocks.size(); ++j) {
        add_slice(i, j);
      }
    }
    if (!sample_.parts.empty()) {
      form_clusters();
      level_clock_speed();
    }
    return std::move(sample_);
  }

 private:
  [[nodiscard]] std::pair<std::size_t, std::size_t> visit_of(const Part& part) const {
    return {part.round, recording_->rounds[part.round].blocks[part.block].windows.visit};
  }

  void add_slice(std::size_t round, std::size_t index) {
    const Block& block = recording_->rounds[round].blocks[index];
    const Windows& windows = block.windows;
    if (windows.lost_core && block.ns.size() < kFewCalls) {
      return;
    }
    std::vector<bool> quiet(windows.integer_ns.size());
    for (std::size_t i = 0; i < quiet.size(); ++i) {
      quiet[i] = !is_shared(windows, i, recording_->header.machine, floor_);
      if (quiet[i]) {
        visits_[visit_of({round, index})].add(windows.integer_ns[i] / windows.repeats);
      }
    }
    if (!block.is_long) {
      add_windows({.round = round, .block = index}, windows.calls, quiet);
    } else if (std::cmp_less_equal(std::ranges::count(quiet, false),
                                   quiet.size() / kReadingsAStray)) {
      sample_.parts.push_back({.round = round, .block = index, .count = 1});
    }
  }

  /// A neighbour can come and go between two readings. So a window must lie in a stretch of quiet
  /// ones, and not be the one next to a busy one.
  void add_windows(Part part, std::span<const std::size_t> calls, const std::vector<bool>& quiet) {
    constexpr std::size_t kFewestInStretch = 5;
    std::vector<std::size_t> before(calls.size() + 1);  // The calls, at each reading.
    std::partial_sum(calls.begin(), calls.end(), before.begin() + 1);
    for (std::size_t begin = 0, end = 0; begin < quiet.size(); begin = end + 1) {
      for (end = begin; end < quiet.size() && quiet[end];) {
        ++end;
      }
      if (end - begin >= kFewestInStretch) {
        const std::size_t first = begin == 0 ? 0 : begin + 1;
        const std::size_t last = end == quiet.size() ? end - 1 : end - 2;
        part.first = before[first];
        part.count = before[last] - before[first];
        part.share = static_cast<double>(last - first) / static_cast<double>(calls.size());
        sample_.parts.push_back(part);
      }
    }
  }

  /// Quiet comes in spells, which may all fall in a round or two. So a cluster is an equal share of
  /// a run's quiet slices, in the order measured.
  void form_clusters() {
    std::map<int, std::vector<std::vector<Part*>>> slices_by_run;
    const Part* last = nullptr;
    for (Part& part : sample_.parts) {
      auto& slices = slices_by_run[recording_->rounds[part.round].run];
      if (last == nullptr || last->round != part.round || last->block != part.block) {
        slices.emplace_back();
      }
      slices.back().push_back(&part);
      last = &part;
    }
    for (const auto& [run, slices] : slices_by_run) {
      const std::size_t clusters = std::min(kClustersInARun, slices.size());
      for (std::size_t i = 0; i < slices.size(); ++i) {
        for (Part* part : slices[i]) {
          part->cluster = sample_.clusters + i * clusters / slices.size();
        }
      }
      sample_.clusters += clusters;
    }
  }

  /// The clock speed differs between cores and spells, and schemes have unequal shares of those.
  /// All slices of a visit get one factor, so a scheme that itself slows the clock still pays for
  /// that.
  void level_clock_speed() {
    std::vector<double> times;
    std::vector<Gauge> clusters(sample_.clusters);
    for (const Part& part : sample_.parts) {
      times.push_back(visits_.at(visit_of(part)).ns());
      clusters[part.cluster].add(times.back());
    }
    const double typical_ns = stats::median(times);
    for (std::size_t i = 0; i < times.size(); ++i) {
      sample_.parts[i].scale = typical_ns / times[i];
    }
    sample_.clock_error = clock_error_of(clusters, recording_->header.machine);
    sample_.probe_ns = typical_ns;
  }

  const Recording* recording_;
  Quietness floor_;
  std::map<std::pair<std::size_t, std::size_t>, Gauge> visits_;
  Sample sample_;
};

/// In a run without windows no probe saw inside a long call, so the quiet around it must be wider.
bool is_quiet_slice(const Round& round, std::size_t slice, double ceiling_ns) {
  constexpr std::size_t kReadingsBesideLongCall = 3;
  constexpr double kMostWaitNs = 100'000;
  const Block& block = round.blocks[slice];
  const std::size_t reach = block.is_long ? kReadingsBesideLongCall : 1;
  const std::size_t first = slice + 1 - std::min(reach, slice + 1);
  const std::size_t last = std::min(slice + reach, round.blocks.size());
  return block.off_core_ns <= kMostWaitNs &&
         std::ranges::max(std::span(round.integer_probe_ns).subspan(first, last - first + 1)) <=
             ceiling_ns;
}

Sample quiet_slices(const Recording& recording, double floor_us) {
  constexpr double kProbesInOneWithoutWindows = 4;
  const double ceiling_ns = 1e3 * floor_us * (1 + kQuietSlicePercent / 100);
  Sample sample = sample_of_blocks(recording, [&](std::size_t round, std::size_t slice) {
    return is_quiet_slice(recording.rounds[round], slice, ceiling_ns);
  });
  std::vector<Gauge> clusters(sample.clusters);
  std::vector<double> times;
  for (const Part& part : sample.parts) {
    times.push_back(recording.rounds[part.round].integer_probe_ns[part.block]);
    clusters[part.cluster].add(times.back());
  }
  sample.clock_error = clock_error_of(clusters, recording.header.machine);
  if (!times.empty()) {
    sample.probe_ns = stats::median(std::move(times)) / kProbesInOneWithoutWindows;
  }
  sample.fewest_blocks = 8;
  sample.fewest_clusters = 4;
  return sample;
}

}  // namespace

Sample quiet_sample(const Recording& recording, const Quietness& floor) {
  Sample sample;
  if (!floor.contended_throughout) {
    sample = recording.header.plan.has_windows ? WindowRule(recording, floor).apply()
                                               : quiet_slices(recording, floor.floor_us);
  }
  sample.conditions = Conditions::quiet;
  sample.fewest_clusters = std::max(sample.fewest_clusters, kFewestQuietClusters);
  return sample;
}

}  // namespace pqledger::measure
