#pragma once

#include <string>

#include "command.hpp"
#include "measure/recording.hpp"
#include "pqledger/ledger.hpp"
#include "sources.hpp"

/// The folder that `study` and `report` fill.
namespace pqledger::cli {

[[nodiscard]] Options folder_option();

/// What a report takes beside timings and a ledger: requirements, a scenario and real blocks.
[[nodiscard]] Options report_options();

/// Throws InputError for what can be seen to be wrong with them before the long work.
void check_report_options(const Arguments& arguments);

/// `--out`, or else the first of pqledger-study, pqledger-study-2, ... that does not exist.
[[nodiscard]] std::string read_folder(const Arguments& arguments);

[[nodiscard]] std::string run_file_in(const std::string& folder);

/// Creates the folder. Throws InputError if the report could not be written there.
void prepare_study_folder(const std::string& folder);

/// Writes the page, the figures and the tables from a recording that the folder holds already, and
/// prints the summary. Returns the exit status, which fails if a file of blocks did.
[[nodiscard]] int publish_measured(const std::string& command, const Arguments& arguments,
                                   const std::string& folder, const study::Stored& measured,
                                   const Ledger& ledger);

/// The same from a stored source. A recording is copied into the folder, and is by default set on
/// the ledger that it was made for.
[[nodiscard]] int publish_stored(const std::string& command, const Arguments& arguments,
                                 const study::Stored& stored);

}  // namespace pqledger::cli
