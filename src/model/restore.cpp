#include "model/restore.hpp"

#include <algorithm>
#include <cmath>

#include "pqledger/error.hpp"

namespace pqledger::model {
namespace {

bool is_discount(const Parameter& parameter) { return parameter.name == "witness-discount"; }

Ledger raised(Ledger ledger, const Parameter& parameter, double value) {
  if (is_discount(parameter) && value < 1) {
    return ledger;  // Only its own prices can make a signature's bytes dearer than the rest.
  }
  parameter.set(ledger, value);
  return ledger;
}

/// The greatest power of ten that a ledger may have, or else its own value.
double greatest_value(const Ledger& ledger, const Parameter& parameter) {
  const double own = parameter.own.value_or(1);
  for (int power = 15; std::pow(10.0, power) > own; --power) {
    try {
      validate(raised(ledger, parameter, std::pow(10.0, power)));
      return std::pow(10.0, power);
    } catch (const InputError&) {
      continue;
    }
  }
  return own;
}

/// Finds the least values at which a scheme reaches a throughput, which no parameter here lowers.
class Solver {
 public:
  Solver(const Subject& subject, double target_tps) : subject_(subject), target_tps_(target_tps) {}

  [[nodiscard]] bool reaches(const Ledger& ledger) const {
    return subject_.on(ledger).throughput_tps() >= target_tps_ * (1 - 1e-14);
  }

  /// `most` must suffice.
  [[nodiscard]] double least(const Ledger& ledger, const Parameter& parameter, double most) const {
    const double own = parameter.own.value_or(1);
    if (reaches(raised(ledger, parameter, own))) {
      return own;
    }
    const double scale = is_discount(parameter) ? 100 : 1;
    double low = std::floor(own * scale);
    double high = std::ceil(most * scale);
    while (high - low > 1) {
      const double middle = std::floor((low + high) / 2);
      (reaches(raised(ledger, parameter, middle / scale)) ? high : low) = middle;
    }
    return high / scale;
  }

  [[nodiscard]] Remedy alone(const Ledger& ledger, const Parameter& parameter) const {
    Remedy remedy{parameter};
    const double most = greatest_value(ledger, parameter);
    if (reaches(raised(ledger, parameter, most))) {
      remedy.alone = least(ledger, parameter, most);
    }
    const Capacity end = subject_.on(raised(ledger, parameter, remedy.alone.value_or(most)));
    remedy.reached_tps = end.throughput_tps();
    if (!remedy.alone) {
      remedy.obstacle = limit_of(end);
      remedy.fixed_part_binds =
          is_discount(parameter) &&
          remedy.obstacle->budget == ledger.budgets()[ledger.unit_index()].name;
    }
    return remedy;
  }

  /// Lifts all, then lowers each in turn as far as the target allows, so the last ledger that is
  /// checked has every answer in it.
  void together(Ledger ledger, std::vector<Remedy>& remedies) const {
    const Ledger own = ledger;
    for (const Remedy& remedy : remedies) {
      if (!is_discount(remedy.parameter)) {
        remedy.parameter.set(ledger, greatest_value(own, remedy.parameter));
      }
    }
    if (!reaches(ledger)) {
      return;
    }
    for (Remedy& remedy : remedies) {
      if (!is_discount(remedy.parameter)) {
        remedy.together = least(ledger, remedy.parameter, greatest_value(own, remedy.parameter));
        remedy.parameter.set(ledger, *remedy.together);
      }
    }
  }

 private:
  const Subject& subject_;
  double target_tps_;
};

}  // namespace

std::vector<Remedy> remedies_for(const Subject& subject, const Ledger& ledger, double target_tps) {
  const bool timed = subject.on(ledger).verify_tps.has_value();
  const Solver solver(subject, target_tps);
  std::vector<Remedy> remedies;
  for (const Parameter& parameter : parameters(ledger)) {
    if (parameter.budget || is_discount(parameter) || parameter.name == "uplink" ||
        (parameter.name == "cores" && timed)) {
      remedies.push_back(solver.alone(ledger, parameter));
    }
  }
  solver.together(ledger, remedies);
  return remedies;
}

Restoration restore(const Subject& subject, const Ledger& ledger) {
  Restoration result{subject.today_tps(ledger), subject.on(ledger).throughput_tps()};
  if (result.today_tps > 0) {
    result.remedies = remedies_for(subject, ledger, result.today_tps);
  }
  return result;
}

}  // namespace pqledger::model
