#pragma once

#include <optional>
#include <string>

#include "document/document.hpp"
#include "measure/analysis.hpp"
#include "report/advice.hpp"
#include "report/vocabulary.hpp"

namespace pqledger::report {

/// What a study prints. `analysis` is null for timings that are not pqledger's own.
[[nodiscard]] document::Document study_summary(const Assessment& assessment,
                                               const measure::Analysis* analysis);

/// The command lines that make a report's tables, when typed in its folder.
struct StudyCommands {
  std::string itself;
  std::string capacity;
  std::string capacity_of_any;  ///< The same without a choice of schemes, so that one can be added.
  std::string advise;
  std::string replay;
  std::string simulate;  ///< Without the flags that the outlook adds.
  std::string migrate;
  std::string analyze;
};

/// What a report holds beside its assessment.
struct StudyParts {
  const measure::Analysis* analysis = nullptr;
  Requirements requirements;
  std::optional<document::Section> real_blocks;
  Outlook network;
  StudyCommands commands;
};

/// The report of a study, with the main paper's numbering of tables and figures.
[[nodiscard]] document::Document study_report(const Assessment& assessment, StudyParts parts);

}  // namespace pqledger::report
