#include "watch.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "catalogue/baseline.hpp"
#include "floor.hpp"
#include "quiet_rule.hpp"

namespace pqledger::measure {
namespace {

constexpr std::size_t kEnoughQuietSlices = 8;

}  // namespace

bool Watch::look() {
  const Plan& plan = recording_->header.plan;
  std::size_t lanes = 0;
  bool any_starved = !floor_;
  for (std::size_t subject = 0; subject < recording_->header.subjects.size(); ++subject) {
    for (const Operation operation : recording_->header.subjects[subject].operations) {
      ++lanes;
      any_starved = any_starved || is_starved(subject, operation);
    }
  }
  // Each look reads all rounds so far, and one after every round would stop at the first lucky one.
  constexpr std::size_t kEarlyRounds = 16;
  constexpr std::array kLooks{4, 6, 9, 13, 18, 24, 32};
  const bool is_due = std::ranges::count(kLooks, recording_->rounds.back().round) > 0;
  if (plan.protocol == Protocol::quiet && any_starved &&
      (is_due || recording_->rounds.size() <= kEarlyRounds)) {
    count_quiet_slices();
  }
  if (!plan.precision || !is_due) {
    return false;
  }
  find_precise();
  return precise_.size() == lanes;
}

std::size_t Watch::quiet_slices(const Key& key) const {
  const auto found = quiet_slices_.find(key);
  return found == quiet_slices_.end() ? 0 : found->second;
}

bool Watch::is_starved(std::size_t subject, Operation operation) const {
  return floor_ && quiet_slices({subject, operation}) < kEnoughQuietSlices;
}

double Watch::need(std::size_t subject, Operation operation) const {
  const Key key{subject, operation};
  if (!floor_ || (!is_starved(subject, operation) &&
                  (!recording_->header.plan.precision || precise_.contains(key)))) {
    return 1;
  }
  // Every verdict rests on the checks, and a slow signer may never find a long enough lull.
  return quiet_slices(key) < kFewestQuietClusters && catalogue::is_check(operation) ? 16 : 4;
}

bool Watch::is_busy(const Windows& readings) const {
  for (std::size_t i = 0; floor_ && i < readings.integer_ns.size(); ++i) {
    if (is_shared(readings, i, recording_->header.machine, *floor_)) {
      return true;
    }
  }
  return false;
}

void Watch::count_quiet_slices() {
  floor_ = find_floor(*recording_);
  quiet_slices_.clear();
  const Block* last = nullptr;
  for (const Part& part : quiet_sample(*recording_, *floor_).parts) {
    const Block& block = recording_->rounds[part.round].blocks[part.block];
    quiet_slices_[{block.subject, block.operation}] +=
        std::exchange(last, &block) == &block ? 0U : 1U;
  }
}

/// Errors fall with the root of the runs, so each run is asked only for its share of the precision.
void Watch::find_precise() {
  const Plan& plan = recording_->header.plan;
  const double slack = std::sqrt(static_cast<double>(plan.runs) / recording_->rounds.back().run);
  precise_.clear();
  for (const Series& series :
       analyze(*recording_, {.threads = 1, .needs_unfiltered = false}).series) {
    if (series.conditions == Conditions::quiet &&
        series.is_within(slack * plan.precision_of(series.operation).value())) {
      precise_.emplace(series.subject, series.operation);
    }
  }
}

}  // namespace pqledger::measure
