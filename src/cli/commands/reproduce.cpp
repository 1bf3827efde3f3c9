#include <algorithm>
#include <array>
#include <utility>

#include "base/names.hpp"
#include "base/units.hpp"
#include "certs/experiment.hpp"
#include "command.hpp"
#include "measuring.hpp"
#include "options.hpp"
#include "page.hpp"
#include "providers/provider.hpp"
#include "report/reproduction.hpp"
#include "signers.hpp"
#include "sources.hpp"

namespace pqledger::cli {
namespace {

namespace reproduction = report::reproduction;

Options reproduce_seconds_option() {
  return {{"--seconds", "TIME",
           "For timing the schemes; blocks and certificates get about half\nas much again "
           "(default: 0.75 a scheme, which is 13 for all papers)"}};
}

Options reproduce_simulation_options() {
  return {{"--runs", "N", "Of each simulation, from 50 (default: the paper's 1000)"},
          {"--threads", "N", "That simulate (default: all cores)"}};
}

Signers signers_for(std::span<const catalogue::Request> requests) {
  Signers signers;
  for (const catalogue::Request& request : requests) {
    signers.push_back(providers::open(request.scheme, request.provider));
  }
  return signers;
}

study::Timings time_papers_schemes(const reproduction::Needs& needs, double seconds) {
  const std::string baseline = "ECDSA-secp256k1";
  study::Measurement measurement{
      .list =
          measure::choose_tasks(needs.timed, std::array{baseline},
                                std::array{Operation::keygen, Operation::sign, Operation::verify}),
      .plan = {.seconds = seconds, .runs = 1}};
  for (measure::Task& task : measurement.list.tasks) {
    const Signer::Info& info = task.signer->info();
    if (info.can_prepare && std::ranges::count(needs.loaded_keys, info.scheme.name) > 0) {
      task.operations.push_back(Operation::verify_prepared);
    }
  }
  validate(measurement.plan);
  return timings_of(*measure_aloud(std::move(measurement)), baseline);
}

reproduction::Here here_of(study::Timings timings, const reproduction::Needs& needs) {
  std::vector<Costs> used = timings.costs;
  std::erase_if(used, [&](const Costs& costs) {
    return std::ranges::count(needs.timed, costs.scheme.name,
                              [](const auto& one) { return one.scheme.name; }) == 0;
  });
  const auto uses = [](Operation operation) {
    return operation != Operation::verify_batch && operation != Operation::recover;
  };
  std::ranges::move(unplaced_warnings(timings, needs.timed), std::back_inserter(timings.warnings));
  std::ranges::move(catalogue::doubts_about(used, uses), std::back_inserter(timings.warnings));
  return {.origin = timings.origin + catalogue::observed_mark(used, uses),
          .costs = std::move(timings.costs),
          .warnings = std::move(timings.warnings)};
}

reproduction::Here measure_for_papers(const Arguments& arguments,
                                      const reproduction::Needs& needs) {
  const double seconds = arguments.parsed("--seconds", parse_seconds)
                             .value_or(0.75 * static_cast<double>(needs.timed.size()));
  reproduction::Here here = here_of(time_papers_schemes(needs, seconds), needs);
  ProgressBar bar;
  measure::MonotonicClock clock;
  const auto progress = [&](double done, const std::string& activity) { bar.show(done, activity); };
  if (!needs.in_blocks.empty()) {
    chain::Experiment experiment = chain::run_experiment(
        signers_for(needs.in_blocks), {.layout = chain::Layout::prototype, .seconds = seconds / 15},
        clock, progress);
    here.blocks = std::move(experiment.results);
    std::ranges::move(experiment.warnings, std::back_inserter(here.warnings));
  }
  if (!needs.validators.empty()) {
    certs::Results results =
        certs::run_experiment(signers_for(needs.in_certificates),
                              {.validators = needs.validators,
                               .build_up_to = std::ranges::max(needs.validators),
                               .threads = 1,
                               .seconds = seconds / 10},
                              clock, progress);
    here.certificates = std::move(results.rows);
    std::ranges::move(results.warnings, std::back_inserter(here.warnings));
  }
  return here;
}

/// Empty if the timings are to be measured now.
std::optional<reproduction::Here> stored_for_papers(const Arguments& arguments,
                                                    const reproduction::Needs& needs) {
  if (wants_timings_here(arguments)) {
    return std::nullopt;
  }
  arguments.refuse(reproduce_seconds_option(), "with --timings, nothing is measured");
  return arguments.parsed("--timings", [&](const std::string& source) -> reproduction::Here {
    if (name_key(source) == "paper") {
      return {};
    }
    if (import::published(source)) {
      throw InputError(
          "a paper's timings cannot stand for this machine; give here, paper or a file");
    }
    study::Timings timings = timings_of(*study::open_source(source), "");
    // No figure needs the source's own baseline.
    std::erase_if(timings.warnings, [](const std::string& warning) {
      return warning.find("--baseline") != std::string::npos;
    });
    timings.origin = timings.label + ", " + timings.origin;
    return here_of(std::move(timings), needs);
  });
}

int run_reproduce(const Arguments& arguments) {
  (void)read_format(arguments);
  const std::vector<reproduction::Paper> papers = reproduction::papers_named(arguments.files());
  const reproduction::Needs needs = reproduction::needs_of(papers);
  if (!needs.simulates) {
    arguments.refuse(reproduce_simulation_options(), "only pqcinblock has a simulation");
  }
  // With fewer runs, chance alone could exceed the tolerance.
  const reproduction::Effort effort{arguments.integer("--runs", 50, 100'000),
                                    read_threads(arguments)};
  const std::optional<reproduction::Here> stored = stored_for_papers(arguments, needs);
  const Page page(arguments, "reproduce");
  const reproduction::Here here = stored ? *stored : measure_for_papers(arguments, needs);
  const std::vector<reproduction::Comparison> rows = reproduction::compare(papers, here, effort);
  page.publish(arguments, reproduction::reproduction_document(papers, rows, here));
  const auto failed =
      std::ranges::count(rows, reproduction::Status::mismatch, &reproduction::Comparison::status);
  return failed == 0 ? 0 : 1;
}

}  // namespace

Command reproduce_command() {
  const Options timings{{"--timings", "SOURCE",
                         "here (default); paper, to measure nothing; or a run file or\nanother "
                         "tool's results, in place of measuring"}};
  return {.name = "reproduce",
          .summary = "Set the papers' published figures beside ours and this machine's",
          .example = "pqledger reproduce main pqcinblock --timings paper",
          .files = Option{"PAPER", "",
                          "main, pqcinblock, chain-prototype or consensus-certificates\n(default: "
                          "all four)"},
          .options = timings + reproduce_seconds_option() + reproduce_simulation_options() +
                     Page::option("reproduce") + format_option(),
          .run = run_reproduce,
          .needs_files = false};
}

}  // namespace pqledger::cli
