#pragma once

#include <string>
#include <vector>

#include "base/text.hpp"

namespace pqledger::analysis {

/// Says what the gain from several cores rests on.
class CoresNote {
 public:
  /// For each scheme that has a verification time.
  void add(const std::string& label, bool gain_is_measured) {
    any_measured_ = any_measured_ || gain_is_measured;
    if (!gain_is_measured) {
      assumed_.push_back(label);
    }
  }

  [[nodiscard]] std::string text() const {
    if (!any_measured_) {
      return "The gain from several cores is only assumed to be linear.";
    }
    return "The gain from several cores is the measured one, and assumed to be linear beyond the "
           "threads that were measured" +
           (assumed_.empty() ? "." : "; it is only assumed for " + in_few_words(assumed_) + ".");
  }

 private:
  std::vector<std::string> assumed_;
  bool any_measured_ = false;
};

}  // namespace pqledger::analysis
