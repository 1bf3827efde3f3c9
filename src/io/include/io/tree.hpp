#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace pqledger {

/// Parsed JSON or TOML. It keeps both parsers' heavy headers out of every other file.
struct Tree {
  struct Member;
  using Array = std::vector<Tree>;
  using Object = std::vector<Member>;

  std::variant<std::monostate, bool, std::int64_t, double, std::string, Array, Object> value;
  std::size_t line = 0;
};

struct Tree::Member {
  std::string key;
  Tree value;
};

template <typename T>
[[nodiscard]] Tree or_null(const std::optional<T>& value) {
  return value ? Tree{*value} : Tree{};
}

/// Parses one line of a JSON Lines file. Throws InputError, naming `file` and `line`, for bad
/// syntax or past a limit on nesting, keys or values.
[[nodiscard]] Tree parse_json(std::string_view text, const std::string& file, std::size_t line);

/// On one line. Invalid UTF-8 is replaced.
[[nodiscard]] std::string to_json(const Tree& tree);

/// Dates become text, such as "2026-12-25". Throws InputError naming `file` and the line.
[[nodiscard]] Tree parse_toml(std::string_view text, const std::string& file);

/// Of an object. TOML has no null, so those members are left out.
[[nodiscard]] std::string to_toml(const Tree& tree);

/// A user's TOML file of at most 1 MB, with lines of at most 4 kB. A pipe may be asked for again.
[[nodiscard]] Tree read_toml(const std::string& path);

}  // namespace pqledger
