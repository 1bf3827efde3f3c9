#include "base/text.hpp"

#include <clocale>
#include <cstdint>
#include <cwchar>

#include <unicode/utf8.h>

namespace pqledger {
namespace {

struct Character {
  char32_t code;
  std::size_t bytes;
};

/// The first character of non-empty text. An invalid byte reads as one NUL.
Character first_character(std::string_view text) {
  const auto* units = reinterpret_cast<const std::uint8_t*>(text.data());
  std::size_t bytes = 0;
  UChar32 code = 0;
  // NOLINTNEXTLINE(bugprone-inc-dec-in-conditions): ICU's macro.
  U8_NEXT(units, bytes, text.size(), code);
  return code < 0 ? Character{0, 1} : Character{static_cast<char32_t>(code), bytes};
}

bool is_control(char32_t code) {
  return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
         (code >= 0x2066 && code <= 0x2069) || code == 0xFFFE || code == 0xFFFF;
}

/// The C library knows the widths, but only under a UTF-8 locale, which the user's need not be.
std::size_t columns_of(char32_t code) {
  static auto* const kUtf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  if (code < 0x300 || kUtf8 == nullptr) {
    return 1;
  }
  auto* const previous = uselocale(kUtf8);
  const int columns = wcwidth(static_cast<wchar_t>(code));
  uselocale(previous);
  return columns < 0 ? 1 : static_cast<std::size_t>(columns);
}

}  // namespace

std::string_view trim(std::string_view text) {
  constexpr std::string_view kBlank = " \t\r\n";
  const std::size_t first = text.find_first_not_of(kBlank);
  if (first == std::string_view::npos) {
    return {};
  }
  return text.substr(first, text.find_last_not_of(kBlank) - first + 1);
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') {
      letter = static_cast<char>(letter - 'A' + 'a');
    }
  }
  return lower;
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  while (true) {
    const std::size_t end = text.find(separator);
    parts.emplace_back(trim(text.substr(0, end)));
    if (end == std::string_view::npos) {
      return parts;
    }
    text.remove_prefix(end + 1);
  }
}

std::string join(std::span<const std::string> parts, std::string_view separator) {
  std::string text;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    text.append(i == 0 ? "" : separator).append(parts[i]);
  }
  return text;
}

std::string in_words(std::span<const std::string> parts, std::string_view conjunction) {
  if (parts.size() < 2) {
    return join(parts, "");
  }
  return join(parts.first(parts.size() - 1), ", ") + " " + std::string(conjunction) + " " +
         parts.back();
}

std::string in_few_words(std::vector<std::string> parts, std::size_t most) {
  if (parts.size() > most) {
    parts[most - 1] = std::to_string(parts.size() - most + 1) + " more";
    parts.resize(most);
  }
  return in_words(parts);
}

std::string counted(std::size_t count, std::string_view noun) {
  return std::to_string(count) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

std::string printable(std::string_view text) {
  std::string clean;
  while (!text.empty()) {
    const auto [code, bytes] = first_character(text);
    if (code == '\t' || code == '\n' || code == '\r') {
      clean += ' ';
    } else {
      clean += is_control(code) ? "\uFFFD" : text.substr(0, bytes);
    }
    text.remove_prefix(bytes);
  }
  return clean;
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) {
    const auto [code, bytes] = first_character(text);
    width += columns_of(code);
    text.remove_prefix(bytes);
  }
  return width;
}

}  // namespace pqledger
