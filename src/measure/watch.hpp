#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "measure/analysis.hpp"

namespace pqledger::measure {

/// Tells, as rounds are added to a recording, what each series still lacks.
class Watch {
 public:
  /// The recording must outlive it.
  explicit Watch(const Recording& recording) : recording_(&recording) {}

  /// Call it after each round. True if the plan has a precision, and the run may end there.
  [[nodiscard]] bool look();

  /// Whether the series has had few quiet slices so far; false before the first look.
  [[nodiscard]] bool is_starved(std::size_t subject, Operation operation) const;

  /// Its claim on the time: 1 if it lacks neither quiet slices nor precision.
  [[nodiscard]] double need(std::size_t subject, Operation operation) const;

  /// Whether any of the readings shows a neighbour. False where that cannot be told yet.
  [[nodiscard]] bool is_busy(const Windows& readings) const;

 private:
  using Key = std::pair<std::size_t, Operation>;

  [[nodiscard]] std::size_t quiet_slices(const Key& key) const;
  void count_quiet_slices();
  void find_precise();

  const Recording* recording_;
  std::optional<Quietness> floor_;
  std::map<Key, std::size_t> quiet_slices_;
  std::set<Key> precise_;
};

}  // namespace pqledger::measure
