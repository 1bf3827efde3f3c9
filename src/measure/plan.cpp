#include "pqledger/plan.hpp"

#include <array>

#include <fmt/core.h>

#include "base/names.hpp"
#include "base/units.hpp"
#include "catalogue/baseline.hpp"
#include "pqledger/error.hpp"

namespace pqledger::measure {
namespace {

constexpr auto kProtocols =
    std::to_array<std::string_view>({"quiet", "paper", "sequential", "fixed"});

constexpr auto kEndings = std::to_array<std::string_view>({"plan", "precision", "time limit"});

/// Two hours of the fastest operation still give a run file that the reader's limit admits.
constexpr double kMostSeconds = 7200;

}  // namespace

std::string to_string(Protocol protocol) {
  return std::string(kProtocols.at(static_cast<std::size_t>(protocol)));
}

Protocol parse_protocol(std::string_view name) {
  return static_cast<Protocol>(choose("protocol", name, kProtocols));
}

std::string to_string(Ending ending) {
  return std::string(kEndings.at(static_cast<std::size_t>(ending)));
}

Ending parse_ending(std::string_view name) {
  return static_cast<Ending>(choose("ending", name, kEndings));
}

std::optional<double> Plan::precision_of(Operation operation) const {
  return catalogue::is_check(operation) || !signer_precision ? precision : signer_precision;
}

int Plan::rounds() const {
  if (protocol != Protocol::quiet) {
    return 8;
  }
  return precision ? 32 : 16;  // Shorter rounds let a precise enough measurement end sooner.
}

void validate(const Plan& plan) {
  if (plan.message_bytes > kMostMessageBytes) {
    throw InputError("--message-size must be at most 1MiB; a ledger signs a hash or a transaction");
  }
  if (plan.precision && (plan.protocol != Protocol::quiet || *plan.precision <= 0)) {
    throw InputError("--precision must be more than zero, and works only with the quiet protocol");
  }
  if (plan.protocol == Protocol::fixed && plan.seconds) {
    throw InputError(
        "--seconds would have no effect, as the number of calls is fixed; leave it out");
  }
  if (plan.protocol == Protocol::quiet && !plan.seconds) {
    throw InputError("the quiet protocol has no counts of its own; give --seconds");
  }
  if (plan.runs < 1 || plan.runs > kMostRuns) {
    throw InputError(fmt::format("--runs must be from 1 to {}, not {}", kMostRuns, plan.runs));
  }
  if (plan.idle_s > 3600) {
    throw InputError("--idle must be at most an hour");
  }
  if (plan.idle_s > 0 && !is_interleaved(plan.protocol)) {
    throw InputError("--idle falls between rounds, and this protocol has none; drop it");
  }
  if (!plan.seconds) {
    return;
  }
  if (*plan.seconds <= 0) {
    throw InputError("--seconds must be more than zero");
  }
  if (*plan.seconds * plan.runs > kMostSeconds) {
    throw InputError("--seconds times --runs must be at most two hours; lower one of them");
  }
  if (const double idle = plan.idle_s * (plan.rounds() - 1); idle > *plan.seconds / 2) {
    throw InputError(
        fmt::format("idling would take {} of a run's {}; lower --idle, or raise --seconds to {}",
                    format_seconds(idle), format_seconds(*plan.seconds), 2 * idle));
  }
}

}  // namespace pqledger::measure
