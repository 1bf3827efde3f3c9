#include "report/chain.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "base/text.hpp"
#include "base/units.hpp"
#include "command.hpp"
#include "measure/machine.hpp"
#include "options.hpp"
#include "page.hpp"
#include "signers.hpp"

namespace pqledger::cli {
namespace {

Options chain_key_option() {
  return {{"--key", "MODE", "carried (default), stored or recovered; for the compact layout"}};
}

chain::Plan read_chain_plan(const Arguments& arguments) {
  const auto count = [&](const std::string& name, std::size_t fallback) {
    const auto given = arguments.integer(name, 1, 1'000'000);
    return given ? static_cast<std::size_t>(*given) : fallback;
  };
  chain::Plan plan;
  plan.layout = arguments.parsed("--layout", chain::parse_layout).value_or(plan.layout);
  if (plan.layout == chain::Layout::prototype) {
    arguments.refuse(chain_key_option(), "the prototype layout always carries both keys");
  }
  plan.key = arguments.parsed("--key", parse_key_mode).value_or(plan.key);
  plan.verify = arguments.parsed("--verify", parse_verify_mode);
  if (plan.verify == VerifyMode::prepared && plan.key != KeyMode::stored) {
    throw InputError("--verify: only a key that the node holds can be prepared; add --key stored");
  }
  plan.transactions = count("--transactions", plan.transactions);
  plan.repeats = count("--repeats", plan.repeats);
  plan.all_repeats = arguments.has("--repeats");
  plan.seconds = arguments.parsed("--seconds", above_zero(parse_seconds)).value_or(plan.seconds);
  plan.threads = std::max(read_threads(arguments), 1);
  plan.seed = read_seed(arguments).value_or(plan.seed);
  return plan;
}

chain::Experiment run_with_progress(const Signers& signers, const chain::Plan& plan) {
  ProgressBar bar;
  measure::MonotonicClock clock;
  bool announced = false;
  return chain::run_experiment(signers, plan, clock, [&](double done, const std::string& activity) {
    if (!std::exchange(announced, true)) {  // Only now is the plan known to be acceptable.
      print_note(fmt::format("Signing and validating a block for {}. Keep the machine idle.",
                             counted(signers.size(), "scheme")));
    }
    bar.show(done, activity);
  });
}

int run_chain(const Arguments& arguments) {
  (void)read_format(arguments);
  const chain::Plan plan = read_chain_plan(arguments);
  // Nothing is pinned here, by design; naming a core keeps that from counting as a doubt.
  std::vector<std::string> warnings = measure::doubts_about(measure::describe_machine(0));
  const Signers signers = open_signers(arguments, "paper", warnings);
  const Page page(arguments, "chain");
  chain::Experiment experiment = run_with_progress(signers, plan);
  experiment.warnings.insert(experiment.warnings.end(), warnings.begin(), warnings.end());
  page.publish(arguments, report::chain_document(experiment));
  return 0;
}

}  // namespace

Command chain_command() {
  const Options own{
      {"--transactions", "N", "In the block, each really signed (default: 1000)"},
      {"--layout", "NAME", "compact (default), or prototype for the chain prototype's sizes"},
      {"--verify", "MODE",
       "plain, batch or prepared (default: prepared for stored keys and\nelse batch, where the "
       "provider has it; plain in the prototype)"},
      {"--repeats", "N", "Validations of the block (default: 100, or what --seconds allows)"},
      {"--seconds", "TIME",
       "A scheme's time for validations, with a fifth as much each for\nkeys and timed signatures "
       "(default: 3)"},
      {"--threads", "N", "Cores that validate; more than 1 also gives the speed-up\n(default: 1)"},
      {"--seed", "N", "Of the payments, the order and the bootstrap (default: 20260905)"}};
  return {.name = "chain",
          .summary = "Sign and validate real blocks of an account ledger",
          .example = "pqledger chain --schemes ML-DSA-44,FN-DSA-512 --layout prototype --threads 2",
          .options = schemes_option("paper") + own + chain_key_option() + Page::option("chain") +
                     format_option(),
          .run = run_chain};
}

}  // namespace pqledger::cli
