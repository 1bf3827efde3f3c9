#include "report/replay.hpp"

#include "assessing.hpp"
#include "catalogue/baseline.hpp"
#include "command.hpp"
#include "options.hpp"
#include "page.hpp"
#include "replaying.hpp"

namespace pqledger::cli {
namespace {

/// Real blocks have their own scheme, whose row is the one that stays as it is.
void check_scheme_today(const Arguments& arguments, const std::string& profile) {
  const std::string own = load_ledger(profile).baseline;
  const std::string named = read_baseline(arguments, own);
  if (named == catalogue::kLevelMatched) {
    throw InputError("--baseline: name the scheme that the transactions use today");
  }
  if (profile != "reference" && named.substr(0, named.find('@')) != own) {
    throw InputError("--baseline: " + profile + " blocks use " + own + "; leave it out");
  }
}

int run_replay(const Arguments& arguments) {
  (void)read_format(arguments);
  const Page page(arguments, "replay");
  const study::ReplayResult run =
      replay_files(arguments, arguments.files(), [&](const std::string& profile) {
        check_scheme_today(arguments, profile);
        return read_assessment(arguments, load_ledger(profile));
      });
  if (!run.replayed.chains.empty()) {
    page.publish(arguments, report::replay_document(run.replayed));
  }
  return run.errors.empty() ? 0 : 2;
}

}  // namespace

Command replay_command() {
  const Options own{
      {"--ledger", "NAME|FILE", "Whose rules apply (default: the blocks' own; reference for CSV)"},
      {"--baseline", "NAME", "The scheme that a CSV's transactions use (default: the ledger's)"},
      {"--aggregate", "P", "The share of signature bytes that aggregation saves"}};
  const Options shared = options_named(
      assessment_options(),
      {"--schemes", "--level", "--format", "--seed", "--threads", "--timings", "--seconds",
       "--figure", "--block-size", "--budget", "--key", "--validators", "--key-reuse",
       "--signature-length", "--verify", "--compress", "--witness-discount", "--migrated"});
  return {.name = "replay",
          .summary = "Reprice real blocks with each scheme's signatures and keys",
          .example = "pqledger replay blk00000.dat --schemes ML-DSA-44,FN-DSA-512 --timings paper",
          .files = Option{"BLOCKS", "",
                          "Files, folders or -: Bitcoin blocks (raw, hex, getblock "
                          "JSON,\nblk*.dat), Ethereum or Solana JSON, or a CSV of transactions"},
          .options = own + block_options() + Page::option("replay") + shared,
          .run = run_replay};
}

}  // namespace pqledger::cli
