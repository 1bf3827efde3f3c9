#include "study_folder.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "catalogue/baseline.hpp"
#include "document/render.hpp"
#include "io/output.hpp"
#include "measure/run_file.hpp"
#include "options.hpp"
#include "page.hpp"
#include "pqledger/catalogue.hpp"
#include "profile/ledger_tree.hpp"
#include "replaying.hpp"
#include "report/replay.hpp"
#include "report/study.hpp"
#include "requirements.hpp"
#include "sources.hpp"
#include "study/choosing.hpp"
#include "study_commands.hpp"

namespace pqledger::cli {
namespace {

void write_parts(const std::string& folder, const document::Section& section) {
  for (const document::Block& block : section.blocks) {
    if (const auto* figure = std::get_if<document::Figure>(&block)) {
      replace_file(inside(folder, "figures/" + figure->key + ".svg"),
                   document::render_svg(*figure));
    }
    const auto* table = std::get_if<document::Table>(&block);
    if (table != nullptr && table->audience != document::Audience::people) {
      replace_file(inside(folder, "tables/" + table->key + ".csv"), document::render_csv(*table));
    }
  }
}

/// Blocks of a known chain are priced on the study's ledger if that is a ledger of its kind.
study::ReplayResult replay_blocks(const Arguments& arguments,
                                  const analysis::Assessment& assessment) {
  return replay_files(arguments, arguments.all("--blocks"), [&](const std::string& profile) {
    const Ledger own = load_ledger(profile);
    if (profile == "reference" || analysis::is_of_its_kind(assessment, own)) {
      return assessment;
    }
    print_warning(
        fmt::format("the blocks are priced on '{}', and not on the report's ledger", profile));
    const std::vector<Costs> costs = assessment.costs();
    const auto timed =
        std::ranges::find(costs, own.baseline, [](const Costs& one) { return one.scheme.name; });
    return analysis::assess(
        costs, timed == costs.end() ? Costs{.scheme = find_scheme(own.baseline)} : *timed, own,
        assessment.origin);
  });
}

/// `chosen` is as for recipe_of().
int publish(const std::string& command, const Arguments& arguments, const std::string& folder,
            analysis::Assessment assessment, const study::Timings& timings, bool chosen) {
  const measure::Analysis* analysis = timings.analysis ? &*timings.analysis : nullptr;
  const study::ReplayResult replay =
      arguments.has("--blocks") ? replay_blocks(arguments, assessment) : study::ReplayResult{};
  const auto& chains = replay.replayed.chains;
  const bool on_own_ledger = std::ranges::all_of(chains, [&](const auto& chain) {
    return chain.assessment.ledger.name == assessment.ledger.name;
  });
  // A stored run adds its provider to the name, and must give the same report as the study did.
  assessment.ledger.baseline = assessment.baseline.name;
  const Recipe recipe = recipe_of(arguments, assessment, timings, chosen, on_own_ledger);
  assessment.flags = recipe.flags;
  report::StudyParts parts{.analysis = analysis,
                           .requirements = read_requirements(arguments),
                           .network = analysis::network_outlook(
                               assessment, arguments.parsed("--scenario", network::load_scenario),
                               read_threads(arguments)),
                           .commands = recipe.commands};
  if (!chains.empty()) {
    parts.real_blocks = report::replay_section(replay.replayed);
  }
  const document::Document page = report::study_report(assessment, std::move(parts));
  if (recipe.ledger_text) {
    replace_file(inside(folder, kLedgerFile), *recipe.ledger_text);
  }
  for (const document::Section& section : page.sections) {
    write_parts(folder, section);
  }
  replace_file(inside(folder, "report.html"), document::render_html(page));
  print_result(command, report::study_summary(assessment, analysis), read_format(arguments));
  print_note(fmt::format("The report is {}, beside its figures and tables.",
                         inside(folder, "report.html")));
  return replay.errors.empty() ? 0 : 2;
}

Ledger ledger_of(const measure::Header& header) {
  Ledger ledger = std::holds_alternative<std::monostate>(header.ledger.value)
                      ? load_ledger("reference")
                      : profile::read_ledger(header.ledger, "the run file's ledger");
  if (header.baseline != catalogue::kLevelMatched) {
    ledger.baseline = header.baseline;
  }
  return ledger;
}

}  // namespace

Options folder_option() {
  return {{"--out", "DIR",
           "Gets run.jsonl, report.html, figures/ and tables/\n(default: a new folder, "
           "pqledger-study)"}};
}

Options report_options() {
  return requirement_options() +
         Options{{"--scenario", "NAME|FILE",
                  "The network to simulate the ledger on (default: a built-in one)"},
                 {"--blocks", "PATH",
                  "Real blocks to reprice in the report, as `replay` reads them", true}} +
         block_options();
}

void check_report_options(const Arguments& arguments) {
  (void)read_requirements(arguments);
  (void)arguments.parsed("--scenario", network::load_scenario);
  if (!arguments.has("--blocks")) {
    arguments.refuse(block_options(), "no --blocks are given");
  }
  for (const char* option : {"--blocks", "--receipts"}) {
    for (const std::string& path : arguments.all(option)) {
      if (path != "-" && !path_exists(path)) {
        throw InputError(fmt::format("{}: there is no {}; check the path", option, path));
      }
    }
  }
}

std::string read_folder(const Arguments& arguments) {
  std::string fresh = "pqledger-study";
  for (int number = 2; path_exists(fresh); ++number) {
    fresh = fmt::format("pqledger-study-{}", number);
  }
  return arguments.text_or("--out", fresh);
}

std::string run_file_in(const std::string& folder) { return inside(folder, "run.jsonl"); }

void prepare_study_folder(const std::string& folder) {
  prepare_folder(folder);
  check_replaceable(inside(folder, "report.html"));
  prepare_folder(inside(folder, "figures"));
  prepare_folder(inside(folder, "tables"));
}

int publish_measured(const std::string& command, const Arguments& arguments,
                     const std::string& folder, const study::Stored& measured,
                     const Ledger& ledger) {
  // All that was measured is reported, the baseline too, just as `report` would from the file.
  const study::Timings timings =
      timings_of(measured, "", read_selection(arguments), read_statistics(arguments));
  return publish(command, arguments, folder,
                 assess_timings({}, timings, ledger, measured.recording->header.baseline,
                                {Operation::keygen, Operation::sign}),
                 timings, false);
}

int publish_stored(const std::string& command, const Arguments& arguments,
                   const study::Stored& stored) {
  refuse_analysis_options(arguments, stored);
  const auto& recording = stored.recording;
  const Ledger ledger =
      read_ledger(arguments, recording ? ledger_of(recording->header) : load_ledger("reference"));
  const bool level_matched = recording && recording->header.baseline == catalogue::kLevelMatched;
  const std::string baseline =
      read_baseline(arguments, level_matched ? recording->header.baseline : ledger.baseline);

  const std::string folder = read_folder(arguments);
  const bool has_run_file = path_exists(run_file_in(folder));
  if (has_run_file &&
      (!recording || measure::read_run(run_file_in(folder)).header.id != recording->header.id)) {
    throw InputError(fmt::format(
        "{} holds other timings, which the report would not match; choose another --out",
        run_file_in(folder)));
  }
  const study::Timings timings =
      timings_of(stored, baseline, read_selection(arguments), read_statistics(arguments));
  const analysis::Assessment assessment = assess_timings(
      read_selection(arguments), timings, ledger, baseline, {Operation::keygen, Operation::sign});
  prepare_study_folder(folder);
  if (recording && !has_run_file) {
    measure::write_run(run_file_in(folder), *recording);
  }
  return publish(command, arguments, folder, assessment, timings, true);
}

}  // namespace pqledger::cli
