#include <algorithm>
#include <string>

#include <fmt/core.h>

#include "base/names.hpp"
#include "base/text.hpp"
#include "pqledger/error.hpp"
#include "report/migration.hpp"

namespace pqledger::report {
namespace {

/// `shape` has a 9 for each digit.
bool has_shape(std::string_view text, std::string_view shape) {
  return std::ranges::equal(text, shape, [](char given, char wanted) {
    return wanted == '9' ? given >= '0' && given <= '9' : given == wanted;
  });
}

}  // namespace

Date parse_date(std::string_view text) {
  const std::string date(trim(text));
  if (has_shape(date, "9999-99-99")) {
    const auto part = [&](std::size_t at) {
      return static_cast<unsigned>(std::stoi(date.substr(at)));
    };
    const std::chrono::year_month_day day{std::chrono::year(std::stoi(date)),
                                          std::chrono::month(part(5)), std::chrono::day(part(8))};
    if (day.ok()) {
      return day;
    }
  }
  throw InputError(fmt::format("'{}' is no date; write one as 2030-12-31", date));
}

std::string format_date(Date date) {
  const std::chrono::year_month_day day(date);
  return fmt::format("{:04}-{:02}-{:02}", static_cast<int>(day.year()),
                     static_cast<unsigned>(day.month()), static_cast<unsigned>(day.day()));
}

Deadline parse_deadline(std::string_view text) {
  const std::string key = name_key(text);
  if (key == "2030" || key == "nist2030") {
    return {parse_date("2030-12-31"),
            "NIST IR 8547 (a draft) deprecates quantum-vulnerable signatures of 112-bit strength "
            "after 2030; those of 128 bits, as on 256-bit curves, have until 2035."};
  }
  if (key == "2035" || key == "nist2035") {
    return {parse_date("2035-12-31"),
            "NIST IR 8547 (a draft) disallows ECDSA, EdDSA and RSA signatures after 2035."};
  }
  const std::string given(trim(text));
  if (has_shape(given, "9999") || has_shape(given, "9999-99-99")) {
    return {parse_date(given.size() == 4 ? given + "-12-31" : given), ""};
  }
  throw InputError(fmt::format(
      "'{}' is no deadline; give nist-2030, nist-2035, a year, or a date such as 2032-06-30",
      given));
}

}  // namespace pqledger::report
