#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <limits>
#include <vector>

namespace pqledger::network {

/// Events by rising `time_s`. Only the earliest eighth is kept in order, so a large queue costs
/// little more an event than a small one, and its user can see what is coming and prefetch for it.
template <typename Event>
class EventQueue {
 public:
  [[nodiscard]] std::size_t size() const {
    return batch_.size() + late_comers_.size() + rest_.size();
  }

  void push(const Event& event) {
    if (event.time_s > horizon_s_) {
      rest_.push_back(event);
      return;
    }
    late_comers_.push_back(event);
    std::ranges::push_heap(late_comers_, is_later);
    if (late_comers_.size() > most_late_comers_) {
      rest_.insert(rest_.end(), batch_.begin(), batch_.end());
      rest_.insert(rest_.end(), late_comers_.begin(), late_comers_.end());
      batch_.clear();
      late_comers_.clear();
      horizon_s_ = -kNever;
    }
  }

  /// Moves the earliest event out, unless it is after `time_s` or there is none.
  bool pop_until(double time_s, Event& event) {
    if (batch_.empty() && late_comers_.empty()) {
      if (rest_.empty()) {
        return false;
      }
      take_batch();
    }
    const bool is_late_comer =
        batch_.empty() || (!late_comers_.empty() && is_later(batch_.back(), late_comers_.front()));
    event = is_late_comer ? late_comers_.front() : batch_.back();
    if (event.time_s > time_s) {
      return false;
    }
    if (is_late_comer) {
      std::ranges::pop_heap(late_comers_, is_later);
    }
    (is_late_comer ? late_comers_ : batch_).pop_back();
    return true;
  }

  /// An event that is about so many places from the front, or null.
  [[nodiscard]] const Event* ahead(std::size_t places) const {
    return places < batch_.size() ? &batch_[batch_.size() - 1 - places] : nullptr;
  }

 private:
  static constexpr double kNever = std::numeric_limits<double>::infinity();
  static constexpr std::size_t kFew = 128;
  static constexpr auto is_later = [](const Event& one, const Event& other) {
    return one.time_s > other.time_s;
  };

  void take_batch() {
    horizon_s_ = kNever;
    if (rest_.size() > kFew) {
      std::array<double, 32> sample{};
      for (std::size_t i = 0; i < sample.size(); ++i) {
        sample[i] = rest_[i * rest_.size() / sample.size()].time_s;
      }
      std::ranges::sort(sample);
      horizon_s_ = sample[sample.size() / 8];
    }
    for (std::size_t i = 0; i < rest_.size();) {
      if (rest_[i].time_s <= horizon_s_) {
        batch_.push_back(rest_[i]);
        rest_[i] = rest_.back();
        rest_.pop_back();
      } else {
        ++i;
      }
    }
    std::ranges::sort(batch_, is_later);
    most_late_comers_ = 2 * kFew + size() / 8;
  }

  std::vector<Event> batch_;        ///< Up to the horizon, the earliest last.
  std::vector<Event> late_comers_;  ///< A heap of those that fell within the horizon afterwards.
  std::vector<Event> rest_;         ///< In no order.
  double horizon_s_ = kNever;
  std::size_t most_late_comers_ = 2 * kFew;
};

}  // namespace pqledger::network
