#include "measuring.hpp"

#include <algorithm>
#include <csignal>

#include <fmt/core.h>
#include <unistd.h>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "heap.hpp"
#include "measure/pin.hpp"
#include "measure/run_file.hpp"
#include "measure/stack.hpp"
#include "model/transaction.hpp"
#include "options.hpp"

namespace pqledger::cli {
namespace {

/// Nothing needs saving at this point, since each round was synced as it ended.
extern "C" void say_what_is_kept(int signal) {
  constexpr std::string_view kMessage =
      "\ninterrupted; `pqledger analyze` and `report` can read the run file's finished rounds\n";
  [[maybe_unused]] const auto written = write(STDERR_FILENO, kMessage.data(), kMessage.size());
  (void)std::signal(signal, SIG_DFL);
  (void)std::raise(signal);
}

std::string announcement(const Measurement& measurement) {
  const measure::Plan& plan = measurement.plan;
  std::string length = "at the paper's exact counts, which takes minutes";
  if (plan.seconds) {
    length = plan.precision ? "until the ratios are precise, for at most " +
                                  format_seconds(*plan.seconds * plan.runs)
                            : "of " + format_seconds(*plan.seconds);
  } else if (plan.protocol == measure::Protocol::fixed) {
    length = fmt::format("of {} calls an operation", plan.warm_up_calls + plan.timed_calls);
  }
  return fmt::format("Measuring {} in {} {}. Keep the machine idle.",
                     counted(measurement.list.tasks.size(), "scheme"),
                     counted(static_cast<std::size_t>(plan.runs), "run"), length);
}

Options fixed_count_options() {
  return {
      {"--calls", "N", "Timed calls of each operation, under the fixed protocol\n(default: 10000)"},
      {"--warm-up", "N", "Untimed calls before them (default: 1000)"}};
}

measure::Plan read_plan(const Arguments& arguments) {
  using measure::Protocol;
  measure::Plan plan;
  const bool has_counts = arguments.has("--calls") || arguments.has("--warm-up");
  plan.protocol = arguments.parsed("--protocol", measure::parse_protocol)
                      .value_or(has_counts ? Protocol::fixed : plan.protocol);
  plan.seconds = arguments.parsed("--seconds", parse_seconds);
  if (plan.protocol == Protocol::fixed) {
    plan.runs = 1;
    plan.timed_calls =
        arguments.integer("--calls", 1, measure::kMostCalls).value_or(plan.timed_calls);
    plan.warm_up_calls =
        arguments.integer("--warm-up", 0, measure::kMostCalls).value_or(plan.warm_up_calls);
  } else {
    arguments.refuse(fixed_count_options(), "only the fixed protocol takes counts");
  }
  plan.runs =
      static_cast<int>(arguments.integer("--runs", 1, measure::kMostRuns).value_or(plan.runs));
  plan.idle_s = arguments.parsed("--idle", parse_seconds).value_or(0);
  plan.message_bytes =
      static_cast<std::size_t>(arguments.parsed("--message-size", parse_bytes).value_or(32));
  plan.precision = arguments.parsed("--precision", [](const std::string& text) {
    const double share = parse_share(text);
    if (share >= 0.5 && text.find('%') == std::string::npos) {
      throw InputError(fmt::format("'{0}' may mean {0}%; write the % sign", text));
    }
    return share;
  });
  if (plan.protocol == Protocol::quiet && !plan.seconds) {
    plan.seconds = measure::kUntilPrecise.seconds;
    if (!plan.precision) {
      plan.precision = measure::kUntilPrecise.precision;
      plan.signer_precision = measure::kUntilPrecise.signer_precision;
    }
  }
  plan.seed = read_seed(arguments).value_or(plan.seed);
  plan.threads = std::max(read_threads(arguments), 1);
  validate(plan);
  return plan;
}

measure::Footprint footprint_of(const std::function<void()>& call) {
  measure::Footprint footprint;
  footprint.stack_bytes =
      measure::peak_stack_bytes([&] { footprint.heap_bytes = peak_heap_bytes(call); });
  return footprint;
}

}  // namespace

Options measuring_options() {
  return Options{{"--protocol", "NAME",
                  "quiet (default), paper, sequential or fixed; without --seconds,\npaper and "
                  "sequential take the paper's exact counts"},
                 {"--seconds", "TIME",
                  "The wall time of one run, set-up included (default: until the\nratios are "
                  "precise, at most 35)"},
                 {"--runs", "N", "Default: 3, or 1 under the fixed protocol"},
                 {"--precision", "SHARE",
                  "End once every ratio's 95% interval is within this, with --seconds\nas the "
                  "limit (default: 1.5%, and 5% for keygen and sign)"},
                 {"--operations", "A,B",
                  "keygen, sign, verify, verify-prepared, verify-batch or recover\n(default: the "
                  "first three, "
                  "verify-prepared for P-256, and recover\nfor secp256k1)"},
                 {"--message-size", "BYTES", "Default: 32"},
                 {"--idle", "TIME", "A pause between rounds, for the processor to cool"},
                 {"--cpu", "N",
                  "The core to pin to (default: each in turn under the quiet\nprotocol, and "
                  "otherwise the one it starts on)"}} +
         fixed_count_options();
}

Measurement read_measurement(const Arguments& arguments,
                             const std::vector<std::string>& baselines) {
  const measure::Plan plan = read_plan(arguments);
  const auto cpu = arguments.integer("--cpu", 0, 65535);
  const auto operations =
      arguments.parsed("--operations", parse_operations).value_or(std::vector<Operation>{});
  const auto requests = read_schemes(arguments, "paper");
  Measurement measurement{.list = measure::choose_tasks(requests, baselines, operations),
                          .plan = plan,
                          .cpu = cpu ? std::optional(static_cast<int>(*cpu)) : std::nullopt};
  if (measurement.list.tasks.empty()) {
    throw InputError(fmt::format("there is nothing to measure ({}); see `pqledger schemes`",
                                 join(measurement.list.warnings, "; ")));
  }
  return measurement;
}

std::vector<Operation> parse_operations(const std::string& list) {
  std::vector<Operation> operations;
  for (const std::string& name : split(list, ',')) {
    operations.push_back(parse_operation(name));
  }
  std::ranges::sort(operations);
  operations.erase(std::ranges::unique(operations).begin(), operations.end());
  return operations;
}

void add_recovery(Measurement& measurement, const Ledger& ledger) {
  measure::add_recovery(measurement.list, [&](const Scheme& scheme) {
    return model::credential(scheme, ledger).key == KeyMode::recovered;
  });
}

measure::Recording carry_out(Measurement measurement) {
  if (const int cores = usable_cores(); measurement.plan.threads > cores) {
    measurement.list.warnings.push_back(
        fmt::format("verifying on at most {}, not {}, as no more cores are available",
                    counted(static_cast<std::size_t>(cores), "thread"), measurement.plan.threads));
    measurement.plan.threads = cores;
  }
  const measure::Throughput throughput = measure::real_throughput();
  const measure::Workers workers = measure::real_workers();
  measure::Pin pin(measurement.cpu);
  const bool rotates = measurement.plan.protocol == measure::Protocol::quiet && !measurement.cpu &&
                       pin.allowed().size() > 1;
  measure::MonotonicClock clock;
  measure::Recording recording{
      .header = measure::make_header(measurement.list.tasks, measurement.plan, clock, pin.cpu()),
      .warnings = measurement.list.warnings};
  if (rotates) {
    recording.header.machine.pinned_cpu.reset();
    recording.header.machine.cores_in_turn = std::ssize(pin.allowed());
  }
  recording.header.baseline = measurement.list.baseline;
  recording.header.ledger = measurement.ledger;

  measure::Bench bench{.clock = &clock,
                       .probes = measure::control_probes(),
                       .meter = footprint_of,
                       .workers = workers,
                       .throughput = throughput};
  if (rotates) {
    bench.next_core = [&] { pin.rotate(); };
  }
  std::optional<measure::RunWriter> writer;
  if (!measurement.run_file.empty()) {
    writer.emplace(measurement.run_file, recording.header);
    bench.on_round = [&](const measure::Round& round) {
      try {
        writer->append(round);
      } catch (const Error& error) {
        throw Error(fmt::format("{}. The rounds before this one are in the file", error.what()));
      }
    };
    if (std::signal(SIGINT, say_what_is_kept) == SIG_IGN) {
      (void)std::signal(SIGINT, SIG_IGN);  // As a shell asks of a background job.
    }
  }
  std::ranges::for_each(recording.warnings, print_warning);
  std::ranges::for_each(measure::doubts_about(recording.header.machine), print_warning);
  print_note(announcement(measurement));

  const double start_s = clock.now_s();
  {
    ProgressBar bar;
    bench.on_progress = [&](double done, const std::string& activity) { bar.show(done, activity); };
    measure::run_plan(measurement.list.tasks, bench, recording);
  }
  if (recording.ending != measure::Ending::plan) {
    print_note(fmt::format("Ended after {}, {}.", format_seconds(clock.now_s() - start_s),
                           recording.ending == measure::Ending::precision
                               ? "on reaching the precision"
                               : "at the time limit"));
  }
  if (writer) {
    writer->finish(recording.ending);
  }
  return recording;
}

}  // namespace pqledger::cli
