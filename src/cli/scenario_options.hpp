#pragma once

#include <vector>

#include "command.hpp"
#include "network/campaign.hpp"

namespace pqledger::cli {

/// `--scenario`, all that changes its parameters, and `--sweep`.
[[nodiscard]] Options scenario_options();

struct ScenarioPoints {
  std::vector<network::Axis> axes;
  std::vector<network::Scenario> scenarios;  ///< One without a sweep.
};

/// `scenario` with the changes that the options make, at each point of the sweep. Its ledger has
/// had its own options already. Throws InputError, also for an option that changes nothing at any
/// point.
[[nodiscard]] ScenarioPoints read_points(const Arguments& arguments,
                                         const network::Scenario& scenario);

}  // namespace pqledger::cli
