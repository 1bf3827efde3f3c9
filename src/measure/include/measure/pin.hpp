#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include <sched.h>

namespace pqledger::measure {

/// Holds the calling thread on one core at a time, for as long as it lives.
class Pin {
 public:
  /// Without `cpu`, it takes the core that the thread is on. Throws InputError if a `cpu` is given
  /// and cannot be had.
  explicit Pin(std::optional<int> cpu);
  ~Pin();
  Pin(const Pin&) = delete;
  Pin& operator=(const Pin&) = delete;

  /// Empty if the system refused.
  [[nodiscard]] std::optional<int> cpu() const { return cpu_; }

  /// Those that the thread was allowed before, and none if the system refused.
  [[nodiscard]] const std::vector<int>& allowed() const { return allowed_; }

  /// Moves on to the next of those.
  void rotate();

 private:
  bool hold(int cpu);

  std::vector<int> allowed_;
  std::size_t turns_ = 0;
  cpu_set_t before_{};
  std::optional<int> cpu_;
};

}  // namespace pqledger::measure
