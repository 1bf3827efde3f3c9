#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include <fmt/core.h>

#include "base/text.hpp"
#include "io/csv.hpp"
#include "pqledger/error.hpp"

namespace pqledger {
namespace {

bool all_digits(std::string_view text) {
  return text.find_first_not_of("0123456789") == std::string_view::npos;
}

char other_mark(char mark) { return mark == '.' ? ',' : '.'; }

/// The digits before the decimal mark, if they are plain or rightly grouped in threes.
std::optional<std::string> ungrouped(std::string_view text, char decimal_mark) {
  if (all_digits(text)) {
    return std::string(text);
  }
  const char mark = text[text.find_first_not_of("0123456789")];
  const std::vector<std::string> groups = split(text, mark);
  std::string digits = join(groups, "");
  const bool regular = std::all_of(groups.begin() + 1, groups.end(),
                                   [](const std::string& group) { return group.size() == 3; });
  if ((mark != other_mark(decimal_mark) && mark != ' ' && mark != '\'') || !regular ||
      groups[0].empty() || groups[0].size() > 3 || digits[0] == '0' || !all_digits(digits)) {
    return std::nullopt;
  }
  return digits;
}

/// The value of a cell, if it has one with this decimal mark.
std::optional<double> value_with(std::string_view cell, char decimal_mark) {
  std::string plain = cell.starts_with('-') ? "-" : "";
  if (cell.starts_with('-') || cell.starts_with('+')) {
    cell.remove_prefix(1);
  }
  const std::size_t end =
      std::min({cell.find(decimal_mark), cell.find_first_of("eE"), cell.size()});
  const auto digits = ungrouped(cell.substr(0, end), decimal_mark);
  if (!digits) {
    return std::nullopt;
  }
  std::string tail(cell.substr(end));
  if (tail.starts_with(decimal_mark)) {
    tail.front() = '.';
  } else if (digits->size() != end && !tail.empty()) {
    return std::nullopt;  // Nobody groups the digits before an exponent.
  }
  plain.append(*digits).append(tail);
  double value = 0;
  const auto [stop, error] = std::from_chars(plain.data(), plain.data() + plain.size(), value);
  return error == std::errc{} && stop == plain.data() + plain.size() ? std::optional(value)
                                                                     : std::nullopt;
}

void remember_mark(std::string& marks, char mark, std::string_view cell) {
  if (cell.find(mark) != std::string_view::npos && marks.find(mark) == std::string::npos) {
    marks += mark;
  }
}

}  // namespace

bool is_missing_value(std::string_view cell) {
  constexpr auto kMissing = std::to_array<std::string_view>(
      {"", "-", "--", "–", "—", "?", "na", "n/a", "#n/a", "nan", "null", "none", "unknown"});
  return std::ranges::count(kMissing, lower_case(cell)) > 0;
}

CsvNumbers::CsvNumbers(const CsvTable& table, std::span<const std::size_t> columns) {
  for (const CsvRow& row : table.rows) {
    for (const std::size_t column : row.fault.empty() ? columns : columns.first(0)) {
      const std::string& cell = row.cells[column];
      for (const char mark : {'.', ','}) {
        if (value_with(cell, mark) && !value_with(cell, other_mark(mark))) {
          remember_mark(decimal_marks_, mark, cell);
          remember_mark(group_marks_, other_mark(mark), cell);
        }
      }
    }
  }
  // Where the comma is the decimal mark, cells are parted by something else.
  if (decimal_marks_.empty() && group_marks_.empty() && table.separator == ',') {
    decimal_marks_.push_back('.');
  }
}

double CsvNumbers::read(std::string_view cell, bool is_whole) const {
  const auto with_point = value_with(cell, '.');
  const auto with_comma = value_with(cell, ',');
  if (!with_point && !with_comma) {
    throw InputError(fmt::format("'{}' is not a number", cell));
  }
  if (!with_point || !with_comma || *with_point == *with_comma) {
    return with_point ? *with_point : *with_comma;
  }
  const char mark = cell[cell.find_first_of(".,")];
  const double as_decimal = mark == '.' ? *with_point : *with_comma;
  const double as_grouped = mark == '.' ? *with_comma : *with_point;
  const bool groups = group_marks_.find(mark) != std::string::npos;
  const bool parts = decimal_marks_.find(mark) != std::string::npos;
  if (parts && !groups && decimal_marks_.size() == 1) {
    return as_decimal;
  }
  if (!parts && (groups || (is_whole && as_decimal != std::floor(as_decimal)))) {
    return as_grouped;
  }
  throw InputError(fmt::format("'{}' could be {} or {}; write {} or {}0", cell, as_grouped,
                               as_decimal, as_grouped, cell));
}

double CsvNumbers::number(std::string_view cell) const { return read(cell, false); }

std::int64_t CsvNumbers::whole(std::string_view cell, std::int64_t least, std::int64_t most) const {
  const double value = read(cell, true);
  if (value != std::floor(value) || value < static_cast<double>(least) ||
      value > static_cast<double>(most)) {
    throw InputError(fmt::format("'{}' is not a whole number from {} to {}", cell, least, most));
  }
  return static_cast<std::int64_t>(value);
}

}  // namespace pqledger
