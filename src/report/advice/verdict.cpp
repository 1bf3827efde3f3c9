#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "advice/parts.hpp"
#include "base/text.hpp"
#include "wording.hpp"

namespace pqledger::report::advising {
namespace {

const std::string& name_of(const Counsel& counsel) { return counsel.row.costs.scheme.name; }
double tps_of(const Counsel& counsel) { return counsel.row.bounds.throughput_tps(); }

template <typename Test>
std::set<std::string> names_where(const Advice& advice, Test test) {
  std::set<std::string> names;
  for (const Counsel& counsel : advice.schemes) {
    if (std::invoke(test, counsel)) {
      names.insert(name_of(counsel));
    }
  }
  return names;
}

/// "FN-DSA-512 (selected by NIST, but not yet a standard)".
std::string with_cautions(const std::string& name, const Counsel& counsel) {
  return counsel.cautions.empty() ? name
                                  : fmt::format("{} ({})", name, join(counsel.cautions, "; "));
}

std::string rate_words(const Assessment& assessment, const Counsel& counsel) {
  const double today = assessment.baseline_bounds.throughput_tps();
  return fmt::format(
      "{}{} tx/s{}", counsel.row.bounds.limit_tps ? "" : "up to ", number(tps_of(counsel)),
      today > 0 ? fmt::format(", {} of today's", percent(100 * tps_of(counsel) / today)) : "");
}

/// The first of `list`, and those whose throughput cannot be told from its.
std::string leaders(const Assessment& assessment, std::span<const Counsel* const> list) {
  const auto at = [&](const Counsel& counsel, double Interval::* end) {
    return at_end(assessment, counsel.row, end).on(assessment.ledger).throughput_tps();
  };
  const double least = at(*list.front(), &Interval::high);
  std::vector<std::string> names;
  for (const Counsel* counsel : list) {
    if (at(*counsel, &Interval::low) >= least) {
      names.push_back(with_cautions(name_of(*counsel), *counsel));
    }
  }
  return fmt::format("{} {} the most: {}", in_few_words(names),
                     names.size() > 1 ? "tie for" : "carries",
                     rate_words(assessment, *list.front()));
}

/// Of the best final standard, where a scheme with a caution leads the shortlist.
std::string standards_sentence(const Assessment& assessment, const Advice& advice) {
  std::vector<const Counsel*> list;
  for (const Counsel& counsel : advice.schemes) {
    if (counsel.eligible && counsel.cautions.empty()) {
      list.push_back(&counsel);
    }
  }
  std::ranges::stable_sort(list, std::greater{}, [](const Counsel* one) { return tps_of(*one); });
  std::set<std::string> seen;
  std::erase_if(list, [&](const Counsel* one) { return !seen.insert(name_of(*one)).second; });
  return list.empty() ? ""
                      : fmt::format(" Of those with no caution, {}.", leaders(assessment, list));
}

std::string blockers_sentence(std::span<const Counsel* const> shortlist) {
  std::vector<std::string> fitting;
  for (const Counsel* counsel : shortlist) {
    if (counsel->row.bounds.blockers.empty()) {
      fitting.push_back(name_of(*counsel));
    }
  }
  if (fitting.size() == shortlist.size()) {
    return {};
  }
  if (fitting.empty()) {
    return fmt::format(" The ledger's rules must change before {} can be used.",
                       shortlist.size() > 1 ? "any of them" : "it");
  }
  return fmt::format(" Of the shortlist, today's rules admit only {}.", in_few_words(fitting));
}

std::string choice_sentences(const Assessment& assessment, const Advice& advice) {
  const std::vector<const Counsel*> shortlist = advice.shortlist();
  const Counsel& first = *shortlist.front();
  std::string text;
  if (shortlist.size() == 1) {
    text = fmt::format(" The choice is {}, at {}.", with_cautions(name_of(first), first),
                       rate_words(assessment, first));
  } else {
    std::vector<std::string> names;
    names.reserve(shortlist.size());
    for (const Counsel* counsel : shortlist) {
      names.push_back(name_of(*counsel) + (counsel->standing == "standard"
                                               ? ""
                                               : fmt::format(" ({})", counsel->standing)));
    }
    text = fmt::format(" The shortlist is {}. {}.", in_few_words(names, 8),
                       leaders(assessment, shortlist));
  }
  if (!first.cautions.empty()) {
    text += standards_sentence(assessment, advice);
  }
  text += blockers_sentence(shortlist);
  const auto compared =
      names_where(advice, [](const Counsel& one) { return one.pareto || !one.beaten_by.empty(); });
  if (const std::size_t left = names_where(advice, &Counsel::eligible).size() - compared.size();
      left > 0) {
    text += fmt::format(" Not compared, for want of timings: {}.", counted(left, "scheme"));
  }
  return text;
}

std::string nearest_sentence(const Advice& advice) {
  if (advice.nearest.empty()) {
    return " No requirement is the cause: each is out by its status. Try --schemes nist.";
  }
  const Opening& opening = advice.nearest.front();
  const Counsel& counsel = advice.schemes[opening.scheme];
  return fmt::format(" The nearest is {}: {}.", with_cautions(counsel.row.label, counsel),
                     join(opening.steps, ", and "));
}

}  // namespace

std::string verdict_of(const Assessment& assessment, const Advice& advice) {
  const std::size_t all = names_where(advice, [](const Counsel&) { return true; }).size();
  const std::set<std::string> eligible = names_where(advice, &Counsel::eligible);
  const std::set<std::string> open = names_where(advice, [&](const Counsel& one) {
    return one.undecided && !eligible.contains(name_of(one));
  });
  const std::string asked = requirements_in_words(advice.requirements);
  std::string text =
      fmt::format("On '{}'{}, {} of {} {}.", assessment.ledger.name,
                  asked.empty() ? "" : ", asking for " + asked,
                  eligible.empty() ? "none" : std::to_string(eligible.size()),
                  counted(all, "scheme"), eligible.size() > 1 ? "qualify" : "qualifies");
  if (!open.empty()) {
    text += fmt::format(" For {} it is too close to call, or a figure is missing.",
                        in_few_words({open.begin(), open.end()}));
  }
  return text +
         (eligible.empty() ? nearest_sentence(advice) : choice_sentences(assessment, advice));
}

}  // namespace pqledger::report::advising
