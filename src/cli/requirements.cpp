#include "requirements.hpp"

#include "base/units.hpp"
#include "options.hpp"

namespace pqledger::cli {

Options requirement_options() {
  return {{"--min-level", "N", "The lowest NIST security level to accept, from 1 to 5"},
          {"--min-tps", "N", "Transactions a second that blocks, cores and uplink must allow"},
          {"--max-sign-time", "TIME", "The longest median time to sign, such as 10ms"},
          {"--standard-only", "", "Only final standards, which FN-DSA is not yet"},
          {"--cnsa2", "", "Only what the NSA's CNSA 2.0 allows in general use: ML-DSA-87"}};
}

analysis::Requirements read_requirements(const Arguments& arguments) {
  const auto level = arguments.integer("--min-level", 1, 5);
  return {.min_level = level ? std::optional(static_cast<int>(*level)) : std::nullopt,
          .min_tps = arguments.parsed("--min-tps", above_zero(parse_number)),
          .max_sign_s = arguments.parsed("--max-sign-time", above_zero(parse_seconds)),
          .standard_only = arguments.has("--standard-only"),
          .cnsa2 = arguments.has("--cnsa2")};
}

}  // namespace pqledger::cli
