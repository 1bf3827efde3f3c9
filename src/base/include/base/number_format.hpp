#pragma once

#include <string>

namespace pqledger {

/// How people see a number. JSON and CSV always get it unrounded and without a suffix.
struct NumberFormat {
  enum class Kind {
    decimals,     ///< Exactly `digits` after the point.
    significant,  ///< At least `digits` significant ones; the whole part is never rounded away.
  };
  Kind kind = Kind::significant;
  int digits = 3;
  std::string suffix;  ///< Such as "%" or "×".
};

/// Groups the whole part of a decimal numeral: "-1234.5678" becomes "-1,234.5678".
[[nodiscard]] std::string with_separators(std::string numeral);

/// With thousands separators: "17,088", "0.680", "5.8%".
[[nodiscard]] std::string format_number(double value, const NumberFormat& format = {});

}  // namespace pqledger
