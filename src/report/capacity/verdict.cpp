#include "capacity/verdict.hpp"

#include <algorithm>
#include <functional>

#include <fmt/core.h>

#include "base/text.hpp"
#include "base/units.hpp"
#include "report/vocabulary.hpp"

namespace pqledger::report {
namespace {

using Rows = std::vector<const Row*>;

Rows where(const Assessment& assessment, const std::function<bool(const Row&)>& test) {
  Rows rows;
  for (const Row& row : assessment.rows) {
    if (test(row)) {
      rows.push_back(&row);
    }
  }
  return rows;
}

/// The post-quantum rows that pass the test, or the classical ones if the assessment has no other.
Rows candidates(const Assessment& assessment, const std::function<bool(const Row&)>& test) {
  const bool classical_only = std::ranges::all_of(
      assessment.rows, [](const Row& row) { return row.costs.scheme.is_classical(); });
  return where(assessment, [&](const Row& row) {
    return row.costs.scheme.is_classical() == classical_only && row.bounds.tx_per_block > 0 &&
           test(row);
  });
}

Rows with_retention(const Assessment& assessment) {
  return candidates(assessment,
                    [](const Row& row) { return row.bounds.retention_percent.has_value(); });
}

Rows with_headroom(const Assessment& assessment) {
  return candidates(assessment, [](const Row& row) { return row.bounds.headroom.has_value(); });
}

double retention(const Row* row) { return *row->bounds.retention_percent; }
double headroom(const Row* row) { return row->bounds.headroom->value; }

std::string names(const Rows& rows, const Assessment& assessment) {
  if (rows.size() > 1 && rows.size() == assessment.rows.size()) {
    return rows.size() == 2 ? "both schemes" : fmt::format("all {} schemes", rows.size());
  }
  if (rows.size() > 4) {
    return fmt::format("{} of the {} schemes", rows.size(), assessment.rows.size());
  }
  std::vector<std::string> labels(rows.size());
  std::ranges::transform(rows, labels.begin(), &Row::label);
  return in_words(labels);
}

/// "0.4% (A) to 12.6% (B)".
std::string span_of(const Rows& rows, double (*value)(const Row*), std::string (*show)(double)) {
  const auto [least, most] = std::ranges::minmax(rows, {}, value);
  const auto one = [&](const Row* row) {
    return fmt::format("{} for {}", show(value(row)), row->label);
  };
  if (least != most && show(value(least)) == show(value(most))) {
    return show(value(least));
  }
  return least == most ? one(least) : fmt::format("from {} to {}", one(least), one(most));
}

/// Whether today's rules take the schemes at all. Empty for a ledger without such rules.
std::string fit_sentence(const Assessment& assessment) {
  const Ledger& ledger = assessment.ledger;
  if (ledger.verifiers.empty() && ledger.caps.empty()) {
    return {};
  }
  const auto group = [&](bool fits, bool fits_size) {
    return where(assessment, [&](const Row& row) {
      return !row.costs.scheme.is_classical() && row.bounds.blockers.empty() == fits &&
             row.bounds.fits_size == fits_size;
    });
  };
  const Rows fitting = group(true, true);
  const Rows unverified = group(false, true);
  const Rows oversized = group(false, false);
  const std::size_t count = fitting.size() + unverified.size() + oversized.size();
  if (count == 0) {
    return {};
  }
  const auto named = [&](const Rows& rows, const char* one, const char* many) {
    const std::string who = rows.size() > 3 ? std::to_string(rows.size()) : names(rows, assessment);
    if (rows.size() == count) {
      return count == 1 ? fmt::format("it {}", one) : fmt::format("all {} {}", count, many);
    }
    return fmt::format("{} {}", who, rows.size() == 1 ? one : many);
  };
  std::vector<std::string> causes;
  if (!oversized.empty()) {
    causes.push_back(named(oversized, "exceeds a size limit", "exceed a size limit"));
  }
  if (!unverified.empty()) {
    causes.push_back(
        named(unverified, "lacks only an active verifier", "lack only an active verifier"));
  }
  const std::string rules = fmt::format(
      "{} rules of '{}'", ledger.name.ends_with(", changed") ? "the" : "today's", ledger.name);
  if (fitting.empty()) {
    const Row* only = oversized.empty() ? unverified.front() : oversized.front();
    return fmt::format(
        "{} {}: {}. The rest is as if that were lifted.",
        count == 1 ? only->label + " does not fit" : "No post-quantum scheme here fits", rules,
        join(causes, ", and "));
  }
  const std::string fit =
      fmt::format("{} fit{} {}", names(fitting, assessment), fitting.size() == 1 ? "s" : "", rules);
  return causes.empty()
             ? fmt::format("As they are, {}.", fit)
             : fmt::format(
                   "Of the post-quantum schemes, {}; {}. The rest is as if that were lifted.", fit,
                   join(causes, ", and "));
}

/// "block space (C1)", "the gas limit (C1)" or "verification (C2)".
std::string binding_words(const Row& row) {
  const bool by_name = row.bounds.limit == Constraint::payload && row.bounds.budget != "bytes";
  return by_name ? fmt::format("the {} limit (C1)", row.bounds.budget)
                 : resource(*row.bounds.limit);
}

std::string limits_sentence(const Assessment& assessment) {
  Rows limited = where(
      assessment, [](const Row& row) { return row.bounds.tx_per_block > 0 && row.bounds.limit; });
  std::ranges::stable_sort(limited, {}, [](const Row* row) { return row->bounds.limit; });
  std::vector<std::string> parts;
  while (!limited.empty()) {
    const std::string limit = binding_words(*limited.front());
    const auto others = std::ranges::stable_partition(
        limited, [&](const Row* row) { return binding_words(*row) == limit; });
    parts.push_back(fmt::format("{} {}for {}", limit, parts.empty() ? "runs out first " : "",
                                names({limited.begin(), others.begin()}, assessment)));
    limited.erase(limited.begin(), others.begin());
  }
  if (const Rows rows =
          where(assessment, [](const Row& row) { return row.bounds.tx_per_block == 0; });
      !rows.empty()) {
    parts.push_back("not one transaction fits for " + names(rows, assessment));
  }
  if (const Rows rows = where(assessment, [](const Row& row) { return !row.bounds.limit; });
      !rows.empty()) {
    parts.push_back(fmt::format("what runs out first is unknown for {}, for want of a timing",
                                names(rows, assessment)));
  }
  return fmt::format("With {}, {}.", block_rule(assessment.ledger), join(parts, "; "));
}

std::string retention_sentence(const Assessment& assessment) {
  const Rows rows = with_retention(assessment);
  if (rows.empty()) {
    return {};
  }
  const Capacity& today = assessment.baseline_bounds;
  const auto target = today.tx_per_block_at_target;
  return fmt::format("A block holds {} transactions with {}{}; the share {}kept is {}.",
                     format_count(today.tx_per_block), assessment.baseline.name,
                     target ? fmt::format(" ({} at its target)", format_count(*target)) : "",
                     assessment.ledger.cut_when_full ? "of C3 " : "",
                     span_of(rows, retention, percent));
}

/// By how much C3 falls short, where it is the limit.
std::string uplink_sentence(const Assessment& assessment) {
  const Rows rows = candidates(
      assessment, [](const Row& row) { return row.bounds.limit == Constraint::propagation; });
  if (rows.empty()) {
    return {};
  }
  const auto passed = [](const Row* row) {
    return 100 * row->bounds.propagation_tps / *row->bounds.effective_tps;
  };
  return fmt::format("Of what {}, the uplink passes on {}.",
                     assessment.ledger.cut_when_full ? "C2 allows" : "C1 and C2 allow",
                     span_of(rows, passed, percent));
}

}  // namespace

std::string capacity_verdict(const Assessment& assessment) {
  std::vector<std::string> sentences{fit_sentence(assessment), limits_sentence(assessment),
                                     retention_sentence(assessment), uplink_sentence(assessment)};
  std::erase(sentences, "");
  if (const Rows rows = with_headroom(assessment); !rows.empty()) {
    const bool some_left_out =
        rows.size() <
        where(assessment, [](const Row& row) { return row.bounds.headroom.has_value(); }).size();
    sentences.push_back(fmt::format("{} headroom is {}.",
                                    some_left_out ? "Post-quantum verification" : "Verification",
                                    span_of(rows, headroom, multiple)));
  }
  const Rows close = where(assessment, [](const Row& row) {
    return row.bounds.headroom && side_of(*row.bounds.headroom) == Side::tie;
  });
  if (!close.empty()) {
    sentences.push_back(
        fmt::format("C1 and C2 are too close to call for {}.", names(close, assessment)));
  }
  return join(sentences, " ");
}

}  // namespace pqledger::report
