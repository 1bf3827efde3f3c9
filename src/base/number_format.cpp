#include "base/number_format.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

namespace pqledger {
namespace {

/// The decimal exponent after rounding, so that 9.996 to three digits counts as 10.0.
int rounded_exponent(double value, int digits) {
  const std::string scientific = fmt::format("{:.{}e}", value, digits - 1);
  return std::stoi(scientific.substr(scientific.find('e') + 1));
}

}  // namespace

std::string with_separators(std::string numeral) {
  const std::size_t first = numeral.starts_with('-') ? 1 : 0;
  for (std::size_t at = std::min(numeral.find('.'), numeral.size()); at > first + 3; at -= 3) {
    numeral.insert(at - 3, 1, ',');
  }
  return numeral;
}

std::string format_number(double value, const NumberFormat& format) {
  if (!std::isfinite(value)) {
    return "unknown";
  }
  const bool significant = format.kind == NumberFormat::Kind::significant;
  const int digits = std::clamp(format.digits, significant ? 1 : 0, 17);
  const double size = std::abs(value);
  // Beyond these, a run of zeros would be too long to count or to fit a column.
  if (size >= 1e21 || (significant && size > 0 && size < 1e-9)) {
    return fmt::format("{:.{}e}{}", value, significant ? digits - 1 : digits, format.suffix);
  }
  int decimals = digits;
  if (significant) {
    decimals = size > 0 ? std::max(0, digits - 1 - rounded_exponent(size, digits)) : 0;
  }
  const std::string plain = fmt::format("{:.{}f}", size, decimals);
  const bool negative = value < 0 && plain.find_first_not_of("0.") != std::string::npos;
  return fmt::format("{}{}{}", negative ? "-" : "", with_separators(plain), format.suffix);
}

}  // namespace pqledger
