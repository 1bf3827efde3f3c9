#include "assessing.hpp"
#include "command.hpp"
#include "page.hpp"
#include "requirements.hpp"

namespace pqledger::cli {
namespace {

constexpr TimingNeeds kAdviceNeeds{.schemes = "nist", .signing = true};

int run_advise(const Arguments& arguments) {
  const analysis::Requirements requirements = read_requirements(arguments);
  const Page page(arguments, "advise");
  const analysis::Assessment assessment =
      read_assessment(arguments, load_ledger("reference"), kAdviceNeeds);
  page.publish(arguments,
               report::advice_document(assessment, analysis::advise(assessment, requirements)));
  return 0;
}

}  // namespace

Command advise_command() {
  return {
      .name = "advise",
      .summary = "Say which schemes meet your requirements on a ledger, and at what price",
      .example = "pqledger advise --ledger bitcoin --min-level 3 --standard-only",
      .options = requirement_options() + assessment_options(kAdviceNeeds) + Page::option("advise"),
      .run = run_advise};
}

}  // namespace pqledger::cli
