#include <utility>

#include "assessing.hpp"
#include "command.hpp"
#include "measure/plan.hpp"
#include "options.hpp"
#include "page.hpp"
#include "report/simulation.hpp"
#include "scenario_options.hpp"
#include "timings.hpp"

namespace pqledger::cli {
namespace {

/// Here `--seed` is the simulation's, and not that of a measurement or its analysis.
Options simulated_scheme_options() {
  Options options = assessment_options();
  std::erase_if(options, [](const Option& option) { return option.name == "--seed"; });
  return options;
}

Options campaign_options() {
  return scenario_options() + Options{{"--seed", "N", "Of the simulation (default: 20260905)"}} +
         simulated_scheme_options();
}

network::Campaign read_campaign(const Arguments& arguments) {
  const std::uint64_t seed = read_seed(arguments).value_or(measure::kPaperSeed);
  network::Scenario scenario = network::load_scenario(arguments.text_or("--scenario", "reference"));
  const Ledger own = scenario.ledger;
  if (wants_timings_here(arguments)) {  // Whatever is wrong is found before the measurement.
    scenario.ledger = read_ledger(arguments, own);
    const auto points = read_points(arguments, scenario).scenarios;
    network::check_size(points.size(), read_schemes(arguments, "paper").size(),
                        static_cast<std::size_t>(points.front().runs));
  }
  Arguments::Values values;
  for (const Option& option : simulated_scheme_options()) {
    if (arguments.has(option.name)) {
      values[option.name] = arguments.all(option.name);
    }
  }
  const report::Assessment assessment = read_assessment({std::move(values), {}}, own);
  scenario.ledger = assessment.ledger;
  auto [axes, scenarios] = read_points(arguments, scenario);
  return report::campaign_of(assessment, std::move(scenarios), seed, std::move(axes));
}

std::vector<network::RunResult> run_with_progress(const Arguments& arguments,
                                                  const network::Campaign& campaign,
                                                  network::Shard shard) {
  ProgressBar bar;
  return network::run_shard(campaign, shard, read_threads(arguments),
                            [&](double done) { bar.show(done, "simulating"); });
}

int publish_simulation(const Arguments& arguments, const Page& page,
                       const network::Results& results) {
  page.publish(arguments, report::simulation_document(results));
  return results.has_any_block() ? 0 : 1;
}

int run_simulate(const Arguments& arguments) {
  const Page page(arguments, "simulate");
  network::Campaign campaign = read_campaign(arguments);
  const auto runs = run_with_progress(arguments, campaign, {});
  return publish_simulation(arguments, page, network::conclude(std::move(campaign), runs));
}

}  // namespace

Command simulate_command() {
  return {.name = "simulate",
          .summary = "Simulate a network under each scheme: block arrival, stale blocks and fees",
          .example = "pqledger simulate --timings paper --scenario bitcoin --relay full",
          .options = campaign_options() + Page::option("simulate"),
          .run = run_simulate};
}

}  // namespace pqledger::cli
