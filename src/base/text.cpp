#include "base/text.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <clocale>
#include <cwchar>

namespace pqledger {
namespace {

bool is_continuation(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

struct Character {
  char32_t code;
  std::size_t bytes;
};

/// The first character of non-empty text (RFC 3629). An invalid byte reads as one NUL.
Character first_character(std::string_view text) {
  constexpr Character kInvalid{0, 1};
  constexpr std::array<char32_t, 5> kLowest{0, 0, 0x80, 0x800, 0x10000};
  const auto lead = static_cast<unsigned char>(text.front());
  const auto bytes = static_cast<std::size_t>(std::countl_one(lead));
  if (bytes == 0) {
    return {lead, 1};
  }
  if (bytes == 1 || bytes > 4 || bytes > text.size()) {
    return kInvalid;
  }
  char32_t code = lead & (0x7FU >> bytes);
  for (const char byte : text.substr(1, bytes - 1)) {
    if (!is_continuation(byte)) {
      return kInvalid;
    }
    code = (code << 6U) | (static_cast<unsigned char>(byte) & 0x3FU);
  }
  const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
  return code < kLowest.at(bytes) || code > 0x10FFFF || surrogate ? kInvalid
                                                                  : Character{code, bytes};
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

void append_utf8(std::string& text, char32_t code) {
  if (code < 0x80) {
    text += static_cast<char>(code);
    return;
  }
  unsigned tail = 1U + (code >= 0x800 ? 1U : 0U) + (code >= 0x10000 ? 1U : 0U);
  text += static_cast<char>((0xFF80U >> tail) | (code >> (6 * tail)));
  while (tail-- > 0) {
    text += static_cast<char>(0x80U | ((code >> (6 * tail)) & 0x3FU));
  }
}

std::string utf8_or_windows_1252(std::string text) {
  const auto is_ascii = [](unsigned char byte) { return byte < 0x80; };
  std::string_view rest(std::ranges::find_if_not(text, is_ascii), text.end());
  while (!rest.empty() &&
         (is_ascii(static_cast<unsigned char>(rest.front())) || first_character(rest).bytes > 1)) {
    rest.remove_prefix(first_character(rest).bytes);
  }
  if (rest.empty()) {
    return text;
  }
  // Bytes 0x80 to 0x9F, as in the WHATWG's Encoding Standard. Each other byte is its code point.
  constexpr std::u32string_view kUnlikeLatin1 = U"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8DŽ\x8F\x90‘’“”•–—˜™š›œ\x9DžŸ";
  static_assert(kUnlikeLatin1.size() == 32);
  std::string converted;
  for (const char letter : text) {
    const char32_t byte = static_cast<unsigned char>(letter);
    append_utf8(converted, byte >= 0x80 && byte < 0xA0 ? kUnlikeLatin1[byte - 0x80] : byte);
  }
  return converted;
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
