#pragma once

#include <string>

namespace pqledger {

/// A user's text as one word of a command line that we show: printable, and quoted if need be.
[[nodiscard]] std::string shell_word(const std::string& text);

}  // namespace pqledger
