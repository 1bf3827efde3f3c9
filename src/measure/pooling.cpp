#include <algorithm>
#include <map>
#include <utility>

#include <fmt/core.h>

#include "base/text.hpp"
#include "measure/run_file.hpp"
#include "pqledger/error.hpp"

namespace pqledger::measure {
namespace {

std::string protocol_of(const Plan& plan) {
  return plan.protocol == Protocol::quiet && !plan.has_windows ? "quiet, without windows"
                                                               : to_string(plan.protocol);
}

void require_alike(const Header& first, const Header& other, const std::string& path) {
  const auto require = [&](std::string_view what, const auto& ours, const auto& theirs) {
    if (ours != theirs) {
      throw InputError(
          fmt::format("{}: its {} is '{}' and not '{}', so it cannot be pooled; `pqledger compare` "
                      "sets unlike runs side by side",
                      path, what, theirs, ours));
    }
  };
  require("CPU", first.machine.cpu, other.machine.cpu);
  require("set of CPU features", join(first.machine.features, " "),
          join(other.machine.features, " "));
  require("compiler", first.machine.compiler, other.machine.compiler);
  require("set of compiler flags", first.machine.flags, other.machine.flags);
  require("protocol", protocol_of(first.plan), protocol_of(other.plan));
  require("message size", first.plan.message_bytes, other.plan.message_bytes);
  for (const auto& [name, version] : other.machine.libraries) {
    if (const auto ours = first.machine.libraries.find(name);
        ours != first.machine.libraries.end()) {
      require(name + " version", ours->second, version);
    }
  }
}

/// Adds the subject, or its further operations. Returns its index.
std::size_t adopt(std::vector<Subject>& subjects, const Subject& subject) {
  const auto known = std::ranges::find(subjects, subject.full_name(), &Subject::full_name);
  if (known == subjects.end()) {
    subjects.push_back(subject);
    return subjects.size() - 1;
  }
  known->cross_check = known->cross_check && subject.cross_check;
  for (const Operation operation : subject.operations) {
    if (std::ranges::count(known->operations, operation) == 0) {
      known->operations.push_back(operation);
    }
  }
  return static_cast<std::size_t>(known - subjects.begin());
}

void pool(Recording& all, Recording more) {
  std::vector<std::size_t> indices;
  indices.reserve(more.header.subjects.size());
  for (const Subject& subject : more.header.subjects) {
    indices.push_back(adopt(all.header.subjects, subject));
  }
  const int runs_before = all.rounds.back().run;
  for (Round& round : more.rounds) {
    round.run += runs_before;
    for (Block& block : round.blocks) {
      block.subject = indices[block.subject];
    }
    for (Observation& observation : round.observations) {
      observation.subject = indices[observation.subject];
    }
    std::vector<std::size_t> pool_sizes(all.header.subjects.size());
    for (std::size_t i = 0; i < indices.size(); ++i) {
      pool_sizes[indices[i]] = round.pool_sizes[i];
    }
    round.pool_sizes = std::move(pool_sizes);
    all.rounds.push_back(std::move(round));
  }
  all.ending = all.ending == more.ending ? all.ending : std::nullopt;
  all.header.id += "+" + more.header.id;
  all.header.plan.runs = all.rounds.back().run;
  all.complete = all.complete && more.complete;
  all.header.machine.libraries.merge(more.header.machine.libraries);
  all.warnings.insert(all.warnings.end(), more.warnings.begin(), more.warnings.end());
}

}  // namespace

Recording read_runs(std::span<const std::string> paths) {
  if (paths.empty()) {
    throw InputError("name at least one run file");
  }
  Recording all;
  std::map<std::string, std::string> paths_by_id;
  for (const std::string& path : paths) {
    Recording more = read_run(path);
    for (const std::string& id : split(more.header.id, '+')) {
      if (const auto [earlier, is_new] = paths_by_id.emplace(id, path); !is_new) {
        throw InputError(
            fmt::format("{}: the same measurement as {}; counting it twice would narrow the "
                        "intervals falsely, so name it once",
                        path, earlier->second));
      }
    }
    if (all.rounds.empty()) {
      all = std::move(more);
      continue;
    }
    require_alike(all.header, more.header, path);
    pool(all, std::move(more));
    if (all.header.plan.runs > kMostPooledRuns) {
      throw InputError(fmt::format("{}: at most {} runs can be pooled; name fewer files", path,
                                   kMostPooledRuns));
    }
  }
  for (Round& round : all.rounds) {
    round.pool_sizes.resize(all.header.subjects.size());
  }
  return all;
}

}  // namespace pqledger::measure
