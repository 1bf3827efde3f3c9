#pragma once

#include <span>
#include <string>
#include <string_view>

#include "pqledger/costs.hpp"

/// A baseline is written as a canonical NAME, as NAME@PROVIDER, or as kLevelMatched.
namespace pqledger::catalogue {

/// Sets each scheme against the NIST curve of its own level, as PQCinBlock does.
inline constexpr std::string_view kLevelMatched = "level-matched";

/// ECDSA-P256 up to level 2 and for what has no level, ECDSA-P384 for level 3, and ECDSA-P521
/// above. Each of the three is its own.
[[nodiscard]] std::string level_matched_curve(const Scheme& scheme);

/// Whether the implementation `name`@`provider` can be what `scheme` is set against.
[[nodiscard]] bool is_baseline_of(const Scheme& scheme, std::string_view baseline,
                                  const std::string& name, const std::string& provider);

/// Whether it checks a signature, in any of the ways.
[[nodiscard]] bool is_check(Operation operation);

/// What an operation is set against: every check against plain verification.
[[nodiscard]] Operation reference_operation(Operation operation);

/// Fills in every ratio, without an interval, from the timings of one source. A ratio stays empty
/// if the source lacks the baseline: times from different sources are never divided.
void set_ratios(std::span<Costs> source, std::string_view baseline);

/// For a chain that recovers keys: makes the key recovery of `baseline`, a canonical name, what the
/// checks' ratios refer to.
void set_against_recovery(Costs& costs, const std::string& baseline);

}  // namespace pqledger::catalogue
