#include <vector>

#include "command.hpp"
#include "options.hpp"
#include "profile/shelf.hpp"
#include "report/documents.hpp"

namespace pqledger::cli {
namespace {

int run_ledgers(const Arguments& arguments) {
  const Format format = read_format(arguments);
  const profile::Shelf& shelf = profile::ledger_shelf();
  std::vector<std::string> names = arguments.files();
  if (names.size() == 1 && !arguments.has("--format") && shelf.find(names.front()) != nullptr) {
    print_text(shelf.at(names.front()).text);
    return 0;
  }
  if (names.empty()) {
    for (const profile::BuiltIn& file : shelf.files) {
      names.emplace_back(file.name);
    }
  }
  std::vector<Ledger> ledgers;
  ledgers.reserve(names.size());
  for (const std::string& name : names) {
    ledgers.push_back(spelled_out(load_ledger(name), name));
  }
  print_result("ledgers", report::ledgers_document(ledgers), format);
  return 0;
}

}  // namespace

Command ledgers_command() {
  return {.name = "ledgers",
          .summary = "List the ledger profiles, print one as TOML, or check your own",
          .example = "pqledger ledgers cometbft > my-chain.toml",
          .files = Option{"LEDGER", "", "A built-in name to print, or files to check"},
          .options = format_option(),
          .run = run_ledgers,
          .needs_files = false};
}

}  // namespace pqledger::cli
