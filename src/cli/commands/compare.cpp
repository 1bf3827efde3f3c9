#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "analysis/findings.hpp"
#include "base/text.hpp"
#include "choosing.hpp"
#include "command.hpp"
#include "measuring.hpp"
#include "options.hpp"
#include "page.hpp"
#include "report/comparison.hpp"
#include "timings.hpp"

namespace pqledger::cli {
namespace {

constexpr const char* kGateOption = "--fail-if-slower";

void refuse_idle_compare_options(const Arguments& arguments) {
  if (arguments.files().size() < 2) {
    arguments.refuse({{kGateOption}}, "there is no second source to set against the first");
  }
  if (read_format(arguments) == Format::csv && !arguments.has("--out")) {
    Options changes = ledger_options();  // The ledger itself still names the baseline.
    std::erase_if(changes, [](const Option& option) { return option.name == "--ledger"; });
    arguments.refuse(changes, "CSV has the timings and not the findings");
  }
}

/// What `--schemes` and `--level` ask for. A scheme that is named need only be in one source.
std::vector<catalogue::Request> requests_across(const Arguments& arguments,
                                                const std::vector<Timings>& sources) {
  std::vector<catalogue::Request> held;
  for (const Timings& timings : sources) {
    for (const Costs& costs : timings.costs) {
      held.push_back({costs.scheme, costs.provider});
    }
  }
  const auto asked = read_schemes(arguments);
  if (!asked) {
    return within_levels(arguments, held);
  }
  const auto is_held = [&](const catalogue::Request& request) {
    return std::ranges::any_of(
        held, [&](const auto& one) { return request.matches(one.scheme.name, one.provider); });
  };
  const bool any_held = std::ranges::any_of(*asked, is_held);
  for (const catalogue::Request& request : *asked) {
    if (!any_held || (request.by_name && !is_held(request))) {
      throw InputError(
          fmt::format("--schemes: no source has {}; measure it, or leave it out", request.text()));
    }
  }
  return *asked;
}

std::vector<Costs> costs_asked_for(const std::vector<catalogue::Request>& requests,
                                   std::vector<Costs> available) {
  std::vector<Costs> chosen;
  for (const catalogue::Request& request : requests) {
    const auto is_asked = [&](const Costs& one) {
      return request.matches(one.scheme.name, one.provider);
    };
    std::ranges::copy_if(available, std::back_inserter(chosen), is_asked);
    std::erase_if(available, is_asked);
  }
  return chosen;
}

void add_compared_source(const Arguments& arguments, analysis::Comparison& comparison,
                         const std::string& label, Timings timings,
                         const std::vector<catalogue::Request>& requests) {
  analysis::ComparedSource source{.label = label,
                                  .costs = costs_asked_for(requests, timings.costs),
                                  .available = timings.costs};
  if (const auto operations = arguments.parsed("--operations", parse_operations)) {
    for (Costs& costs : source.costs) {
      std::erase_if(costs.timings, [&](const auto& one) {
        return std::ranges::count(*operations, one.first) == 0;
      });
    }
  }
  source.origin = timings.origin + catalogue::observed_mark(source.costs, catalogue::any_operation);
  if (timings.analysis) {
    source.cpu = timings.analysis->header.machine.cpu;
    source.quietness = timings.analysis->quietness.value_or(measure::Quietness{});
  }
  timings.unplaced = unplaced_among(timings, read_schemes(arguments));
  for (const import::Unplaced& row : timings.unplaced) {
    if (row.is_unreadable) {
      source.unreadable.push_back(fmt::format("{} on line {}", row.name, row.line));
    }
  }
  timings.costs = source.costs;
  timings.analysis.reset();  // What a study timed only as a cross-check is compared like the rest.
  if (timings.costs.empty()) {
    timings.warnings.emplace_back("it has none of the chosen schemes");
    timings.costs = {{.scheme = requests.front().scheme}};  // Every finding is then undecided.
  }
  analysis::Assessment assessment =
      assess_timings({{}, {}}, timings, comparison.ledger, comparison.baseline,
                     {Operation::keygen, Operation::sign});
  assessment.baseline_implementation =
      in_words(analysis::baseline_implementations(source, comparison.baseline));
  source.findings = analysis::findings(assessment);
  for (const std::string& warning : assessment.warnings) {
    comparison.warnings.push_back(warning.starts_with(timings.label)
                                      ? label + warning.substr(timings.label.size())
                                      : fmt::format("{}: {}", label, warning));
  }
  comparison.sources.push_back(std::move(source));
}

analysis::Comparison compare_sources(const Arguments& arguments, const std::vector<Stored>& stored,
                                     const Ledger& ledger) {
  analysis::Comparison comparison{.baseline = read_baseline(arguments, ledger.baseline),
                                  .ledger = ledger};
  std::vector<Timings> timings;
  std::vector<std::string> names;
  for (const Stored& one : stored) {
    timings.push_back(timings_of(arguments, one, comparison.baseline));
    names.push_back(one.label);
  }
  const auto labels = analysis::distinct_labels(names, arguments.files());
  const auto requests = requests_across(arguments, timings);
  for (std::size_t i = 0; i < timings.size(); ++i) {
    add_compared_source(arguments, comparison, labels[i], std::move(timings[i]), requests);
  }
  return comparison;
}

int run_compare(const Arguments& arguments) {
  const Format format = read_format(arguments);
  (void)read_threads(arguments);  // Checked even if no source is a run.
  const auto margin = arguments.parsed(kGateOption, analysis::parse_margin);
  refuse_idle_compare_options(arguments);

  std::vector<Stored> stored;
  std::ranges::transform(arguments.files(), std::back_inserter(stored), open_source);
  const Ledger ledger = read_ledger(arguments);  // Its baseline may be known only to a source.
  if (std::ranges::none_of(stored, [](const Stored& one) { return one.recording.has_value(); })) {
    arguments.refuse(seed_option() + figure_option(), "no source has raw timings to analyse");
  }
  const Page page(arguments, "compare");

  const analysis::Comparison comparison = compare_sources(arguments, stored, ledger);
  const auto gate = margin ? std::optional(analysis::run_gate(comparison, *margin)) : std::nullopt;
  document::Document result = report::comparison_document(comparison, gate);
  result.title = "Signature timings side by side";
  result.subtitle = fmt::format("{}, each as ratios to its own timing of {}",
                                counted(comparison.sources.size(), "source"),
                                analysis::baseline_in_words(comparison.baseline));
  page.publish(arguments, result);
  if (gate && (format == Format::csv || (format != Format::table && !gate->passed()))) {
    print_note(gate->verdict());  // A CI log should say why, wherever the data went.
  }
  return gate && !gate->passed() ? 1 : 0;
}

}  // namespace

Command compare_command() {
  const Options own{
      {kGateOption, "MARGIN",
       "Exit with 1 unless every timing of the first source is shown not to\nhave grown by more "
       "than this, such as 5%"},
      {"--operations", "A,B", "Such as verify or sign (default: all in the sources)"}};
  return {.name = "compare",
          .summary = "Set machines, versions or imports side by side, and say which findings flip",
          .example = "pqledger compare old/run.jsonl new/run.jsonl --fail-if-slower 5%",
          .files = Option{"SOURCE", "",
                          "Run files, other tools' results, paper or another published source"},
          .options = own + Page::option("compare") + common_options("all in the sources") +
                     figure_option() + ledger_options(),
          .run = run_compare};
}

}  // namespace pqledger::cli
