#include "assessing.hpp"
#include "command.hpp"
#include "options.hpp"
#include "report/documents.hpp"

namespace pqledger::cli {
namespace {

int run_capacity(const Arguments& arguments) {
  print_result("capacity", report::capacity_document(read_assessment(arguments)),
               read_format(arguments));
  return 0;
}

}  // namespace

Command capacity_command() {
  return {.name = "capacity",
          .summary = "Say which resource of a ledger binds under each scheme, and by how much",
          .example = "pqledger capacity --timings paper --block-size 2MB --interval 400ms",
          .options = assessment_options(),
          .run = run_capacity};
}

}  // namespace pqledger::cli
