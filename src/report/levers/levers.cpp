#include "report/levers.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/core.h>

#include "base/text.hpp"
#include "levers/phrases.hpp"
#include "pqledger/error.hpp"
#include "report/documents.hpp"
#include "report/vocabulary.hpp"

namespace pqledger::report {
namespace {

constexpr std::size_t kMostRestoredUnasked = 4;

void append_part(document::Document& document, const Part& part, bool with_verdict) {
  document.sections.push_back(part.section);
  if (with_verdict && !part.verdict.empty()) {
    document.verdict += " " + part.verdict;
  }
}

}  // namespace

std::string untimed_note(const Assessment& assessment) {
  std::vector<std::string> names;
  for (const Row& row : assessment.rows) {
    if (!row.bounds.verify_tps) {
      names.push_back(row.label);
    }
  }
  return names.empty() ? ""
                       : fmt::format("Without a timing, {} can be limited only by C1 and C3.",
                                     in_few_words(names));
}

std::string figure_key(const std::string& kind, const Row& row) {
  std::string key = kind + "-" + lower_case(row.label);
  std::erase_if(key, [](char letter) { return letter == '(' || letter == ')'; });
  std::ranges::replace_if(key, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '-');
  return key;
}

CapacityResult capacity_result(const Assessment& assessment, bool ranking,
                               std::span<const model::SweepAxis> axes) {
  const std::size_t schemes = keeping_most(assessment).size();
  if (ranking && schemes == 0) {
    throw InputError("--levers ranks levers for post-quantum schemes; name one in --schemes");
  }
  CapacityResult result{capacity_document(assessment)};
  result.terminal = result.full;
  if (ranking || !axes.empty()) {
    result.terminal.sections.clear();
    result.terminal.subtitle = ledger_note(assessment.ledger, assessment.costs());
  }
  const auto append = [&](const Part& part, bool asked, bool in_terminal) {
    append_part(result.full, part, asked);
    if (in_terminal) {
      append_part(result.terminal, part, asked);
    }
  };
  if (!axes.empty()) {
    try {
      append(sweep_part(assessment, axes), true, true);
    } catch (const InputError& error) {
      throw InputError(std::string("--sweep: ") + error.what());
    }
  }
  append(lever_ranking(assessment, Detail::full), ranking, ranking);
  append(restoration(assessment), ranking,
         ranking || (axes.empty() && schemes <= kMostRestoredUnasked));
  return result;
}

}  // namespace pqledger::report
