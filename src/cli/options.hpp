#pragma once

#include <optional>
#include <string>
#include <vector>

#include "catalogue/catalogue.hpp"
#include "command.hpp"
#include "console.hpp"
#include "measure/analysis.hpp"
#include "pqledger/ledger.hpp"

/// The options that several commands share, each group beside what reads it.
namespace pqledger::cli {

[[nodiscard]] Options format_option();
[[nodiscard]] Format read_format(const Arguments& arguments);

[[nodiscard]] Options threads_option();
[[nodiscard]] int read_threads(const Arguments& arguments);

[[nodiscard]] Options seed_option();
[[nodiscard]] std::optional<std::uint64_t> read_seed(const Arguments& arguments);

/// `--schemes` and `--level`.
[[nodiscard]] Options schemes_option(const std::string& by_default);
/// What `--schemes` asks for within `--level`, if it was given.
[[nodiscard]] std::optional<std::vector<catalogue::Request>> read_schemes(
    const Arguments& arguments);
/// The same, with the group `fallback` and the plug-ins' schemes in its absence.
[[nodiscard]] std::vector<catalogue::Request> read_schemes(const Arguments& arguments,
                                                           const char* fallback);
/// Throws InputError if `--level` leaves none.
[[nodiscard]] std::vector<catalogue::Request> within_levels(
    const Arguments& arguments, std::vector<catalogue::Request> requests);

[[nodiscard]] Options baseline_option();
/// What time ratios refer to: `--baseline` in its canonical spelling, or else `fallback`.
[[nodiscard]] std::string read_baseline(const Arguments& arguments, const std::string& fallback);

/// All of the above.
[[nodiscard]] Options common_options(const std::string& default_schemes);

/// With its schemes' canonical names. Throws InputError, naming `source`, for an unknown one.
[[nodiscard]] Ledger spelled_out(Ledger ledger, const std::string& source);

/// `--ledger`, and all that changes its rules.
[[nodiscard]] Options rule_options();
[[nodiscard]] Options lever_options();
/// Both.
[[nodiscard]] Options ledger_options();
/// `--ledger`, or else `fallback`, with the changes that the other options and `--baseline` make.
[[nodiscard]] Ledger read_ledger(const Arguments& arguments,
                                 Ledger fallback = load_ledger("reference"));

}  // namespace pqledger::cli
