#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace pqledger {

[[nodiscard]] std::string_view trim(std::string_view text);

/// ASCII letters only.
[[nodiscard]] std::string lower_case(std::string_view text);

/// Trimmed parts, empty ones included.
[[nodiscard]] std::vector<std::string> split(std::string_view text, char separator);

[[nodiscard]] std::string join(std::span<const std::string> parts, std::string_view separator);

/// "A", "A and B", "A, B and C".
[[nodiscard]] std::string in_words(std::span<const std::string> parts,
                                   std::string_view conjunction = "and");

/// As in_words, but a list of more than `most` ends in "and 7 more".
[[nodiscard]] std::string in_few_words(std::vector<std::string> parts, std::size_t most = 4);

/// "1 round", "3 rounds".
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun);

/// Valid UTF-8 on one line: tabs and line ends become spaces; other control characters, direction
/// overrides and invalid bytes become U+FFFD.
[[nodiscard]] std::string printable(std::string_view text);

/// Terminal columns of valid UTF-8: two for a wide character, none for a combining one.
[[nodiscard]] std::size_t display_width(std::string_view text);

}  // namespace pqledger
