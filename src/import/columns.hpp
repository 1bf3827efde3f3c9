#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "pqledger/costs.hpp"

/// What the headings of a table of timings mean.
namespace pqledger::import {

enum class Field {
  scheme,
  provider,
  version,
  status,
  operation,
  figure,
  level,
  public_key,
  secret_key,
  signature,
  interval_low,
  interval_high,
};

enum class Statistic { unstated, mean, median };

struct TimeColumn {
  std::size_t position = 0;
  double microseconds = 0;  ///< In one of its units. Zero if it has no unit, or is a rate.
  bool is_rate = false;     ///< Calls a second.
  Statistic statistic = Statistic::unstated;
};

struct Columns {
  std::map<Field, std::size_t> fields;
  /// The time under no operation is that of the one which each row names.
  std::map<std::optional<Operation>, TimeColumn> times;
  std::vector<std::string> unused;
};

/// Whether these are headings: one for the scheme, and one that speaks of an operation.
[[nodiscard]] bool is_timings_header(std::span<const std::string> cells);

/// Throws InputError, without the place, if there is no time, a time has no unit, or two columns
/// give the same thing.
[[nodiscard]] Columns read_columns(std::span<const std::string> header);

/// "verify", "Signing", "key generation" and the like.
[[nodiscard]] std::optional<Operation> operation_named(std::string_view name);

}  // namespace pqledger::import
