#include "columns.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

#include <fmt/core.h>

#include "base/text.hpp"
#include "pqledger/error.hpp"

namespace pqledger::import {
namespace {

using Tokens = std::vector<std::string>;

bool is_among(std::string_view token, std::string_view list) {
  while (!list.empty()) {
    const std::string_view word = list.substr(0, list.find(' '));
    if (word == token) {
      return true;
    }
    list.remove_prefix(std::min(word.size() + 1, list.size()));
  }
  return false;
}

/// The length of the one of `signs` that `text` starts with, or zero.
std::size_t leading(std::string_view text, std::initializer_list<std::string_view> signs) {
  const auto* found =
      std::ranges::find_if(signs, [&](std::string_view sign) { return text.starts_with(sign); });
  return found == signs.end() ? 0 : found->size();
}

/// Lower-case words, with `/` as "per" and µ as u: "verifyTime (µs/op)" is verify time us per op.
Tokens tokens_of(std::string_view heading) {
  Tokens tokens{""};
  bool after_lower = false;
  while (!heading.empty()) {
    const auto letter = static_cast<unsigned char>(heading.front());
    // The micro sign, and the Greek letter in either case.
    const std::size_t micro = leading(heading, {"\u00B5", "\u03BC", "\u039C"});
    const std::size_t dash = leading(heading, {"–", "—"});
    const bool in_word = letter < 0x80 && std::isalnum(letter) != 0;
    if (!in_word || (after_lower && std::isupper(letter) != 0)) {
      tokens.emplace_back();
    }
    if (in_word) {
      tokens.back() += static_cast<char>(std::tolower(letter));
    } else if (micro > 0) {
      tokens.back() += 'u';
    } else if (letter == '/') {
      tokens.insert(tokens.end(), {"per", ""});
    } else if (dash == 0 && (letter >= 0x80 || letter == '?')) {
      tokens.back() += '?';  // It may change the meaning, as σ, ± or a damaged µ does.
    }
    after_lower = in_word && std::islower(letter) != 0;
    heading.remove_prefix(std::max<std::size_t>(micro + dash, 1));
  }
  std::erase(tokens, "");
  return tokens;
}

std::optional<Field> field_named(std::string_view heading) {
  static const std::map<Field, std::string_view> kNames{
      {Field::scheme, "scheme algorithm alg algo variant name parameterset signaturescheme"},
      {Field::provider, "provider library implementation"},
      {Field::version, "version providerversion libraryversion"},
      {Field::status, "status"},
      {Field::operation, "operation op"},
      {Field::figure, "figure"},
      {Field::level, "level nistlevel securitylevel nistsecuritylevel"},
      {Field::public_key, "publickey pubkey pk"},
      {Field::secret_key, "secretkey privatekey sk"},
      {Field::signature, "signature sig"},
      {Field::interval_low, "cilowus"},
      {Field::interval_high, "cihighus"}};
  Tokens tokens = tokens_of(heading);
  std::erase_if(tokens, [](auto& token) { return is_among(token, "bytes b size length len in"); });
  for (const auto& [field, names] : kNames) {
    if (is_among(join(tokens, ""), names)) {
      return field;
    }
  }
  return std::nullopt;
}

double microseconds_in(std::string_view unit) {
  static const std::map<double, std::string_view> kUnits{{1e-3, "ns nsec nanosecond nanoseconds"},
                                                         {1, "us usec microsecond microseconds"},
                                                         {1e3, "ms msec millisecond milliseconds"},
                                                         {1e6, "s sec secs second seconds"}};
  const auto found =
      std::ranges::find_if(kUnits, [&](const auto& one) { return is_among(unit, one.second); });
  return found == kUnits.end() ? 0 : found->first;
}

struct TimeHeading {
  std::optional<Operation> operation;
  TimeColumn column;
  bool ambiguous = false;
};

/// Nothing if a word is left that could change the meaning, such as `std`, `p95` or `cycles`.
std::optional<TimeHeading> time_named(std::string_view heading) {
  TimeHeading time;
  const Tokens tokens = tokens_of(heading);
  std::string rest;
  bool says_time = false;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const std::string& token = tokens[i];
    if (const double unit = microseconds_in(token); unit > 0) {
      const bool per = i > 0 && tokens[i - 1] == "per";
      // "verify/ms" is a rate to some and a time in milliseconds to others.
      time.ambiguous = time.ambiguous || time.column.microseconds > 0 || time.column.is_rate ||
                       (per && unit != 1e6);
      time.column.is_rate = per;
      time.column.microseconds = per ? 0 : unit;
    } else if (is_among(token, "mean avg average median")) {
      time.column.statistic = token == "median" ? Statistic::median : Statistic::mean;
    } else if (is_among(token, "time latency duration")) {
      says_time = true;
    } else if (!is_among(token, "per op ops call calls in of")) {
      rest += token;
    }
  }
  time.ambiguous = time.ambiguous || (says_time && time.column.is_rate);
  time.operation = operation_named(rest);
  const bool bare = says_time || time.column.microseconds > 0 || time.column.is_rate ||
                    time.column.statistic != Statistic::unstated;
  return time.operation || (rest.empty() && bare) ? std::optional(time) : std::nullopt;
}

/// Of two columns for one operation, one with a unit is better, and then a median.
int merit_of(const TimeColumn& column) {
  if (column.microseconds == 0 && !column.is_rate) {
    return 0;
  }
  return column.statistic == Statistic::median ? 2 : 1;
}

[[noreturn]] void refuse_twins(const std::string& first, const std::string& second) {
  throw InputError(
      fmt::format("the columns '{}' and '{}' give the same thing; remove one", first, second));
}

void add_time(Columns& columns, std::span<const std::string> header, TimeHeading time) {
  if (time.ambiguous) {
    throw InputError(
        fmt::format("'{}' could be a time or a rate; write it like verify_ms or verify/s",
                    header[time.column.position]));
  }
  const auto [place, is_new] = columns.times.emplace(time.operation, time.column);
  if (is_new) {
    return;
  }
  if (merit_of(time.column) == merit_of(place->second)) {
    refuse_twins(header[place->second.position], header[time.column.position]);
  }
  if (merit_of(time.column) > merit_of(place->second)) {
    std::swap(time.column, place->second);
  }
  columns.unused.push_back(header[time.column.position]);
}

}  // namespace

std::optional<Operation> operation_named(std::string_view name) {
  static const std::map<Operation, std::string_view> kNames{
      {Operation::keygen, "keygen keygens keygeneration keypair keypairs"},
      {Operation::sign, "sign signs signing"},
      {Operation::verify, "verify verifies verifying verification verifications"},
      {Operation::verify_prepared, "verifyprepared"},
      {Operation::verify_batch, "verifybatch"},
      {Operation::recover, "recover ecrecover"}};
  const std::string key = join(tokens_of(name), "");
  const auto found =
      std::ranges::find_if(kNames, [&](const auto& one) { return is_among(key, one.second); });
  return found == kNames.end() ? std::nullopt : std::optional(found->first);
}

bool is_timings_header(std::span<const std::string> cells) {
  return std::ranges::any_of(cells,
                             [](auto& cell) { return field_named(cell) == Field::scheme; }) &&
         std::ranges::any_of(cells, [](const std::string& cell) {
           return field_named(cell) == Field::operation || time_named(cell) ||
                  std::ranges::any_of(tokens_of(cell), [](const std::string& token) {
                    return operation_named(token).has_value();
                  });
         });
}

Columns read_columns(std::span<const std::string> header) {
  Columns columns;
  const bool rows_name_operation =
      std::ranges::any_of(header, [](auto& cell) { return field_named(cell) == Field::operation; });
  for (std::size_t i = 0; i < header.size(); ++i) {
    if (std::ranges::count(tokens_of(header[i]), "?s") > 0) {
      throw InputError(
          fmt::format("the unit in '{}' is garbled; save the file as CSV UTF-8, or write µs as us",
                      printable(header[i])));
    }
    auto time = time_named(header[i]);
    if (const auto field = field_named(header[i])) {
      if (const auto [place, is_new] = columns.fields.emplace(*field, i); !is_new) {
        refuse_twins(header[place->second], header[i]);
      }
    } else if (time && time->operation.has_value() != rows_name_operation) {
      time->column.position = i;
      add_time(columns, header, *time);
    } else if (!header[i].empty()) {
      columns.unused.push_back(header[i]);
    }
  }
  for (const auto& [operation, column] : columns.times) {
    if (merit_of(column) == 0) {
      throw InputError(
          fmt::format("the column '{0}' has no unit; write it like '{0} (ms)', with ns, us, ms or "
                      "s, or like '{0}/s'",
                      header[column.position]));
    }
  }
  if (columns.times.empty()) {
    throw InputError(fmt::format("no column is a time (cycles cannot be used); head one like {}",
                                 rows_name_operation ? "median_us" : "verify_ms or verify/s"));
  }
  return columns;
}

}  // namespace pqledger::import
