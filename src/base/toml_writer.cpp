#include "base/toml_writer.hpp"

#include <algorithm>
#include <cctype>

namespace pqledger {
namespace {

/// JSON's strings, numbers and flags are TOML's too, but for a bare DEL.
std::string toml_value(const Tree& value) {
  std::string text;
  for (const char letter : to_json(value)) {
    text += letter == '\x7f' ? std::string("\\u007f") : std::string(1, letter);
  }
  return text;
}

std::string toml_key(const std::string& key) {
  const auto is_bare = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '-'; };
  return !key.empty() && std::ranges::all_of(key, is_bare) ? key : toml_value({key});
}

void write_table(std::string& out, const Tree::Object& table, const std::string& path) {
  for (const auto& [key, member] : table) {
    if (const auto* items = std::get_if<Tree::Array>(&member.value)) {
      // An item a line, since readers limit a line's length.
      out += toml_key(key) + " = [\n";
      for (const Tree& item : *items) {
        out += "  " + toml_value(item) + ",\n";
      }
      out += "]\n";
    } else if (!std::holds_alternative<Tree::Object>(member.value) &&
               !std::holds_alternative<std::monostate>(member.value)) {
      out += toml_key(key) + " = " + toml_value(member) + "\n";
    }
  }
  for (const auto& [key, member] : table) {
    if (const auto* inner = std::get_if<Tree::Object>(&member.value)) {
      out += "\n[" + path + toml_key(key) + "]\n";
      write_table(out, *inner, path + toml_key(key) + ".");
    }
  }
}

}  // namespace

std::string to_toml(const Tree& tree) {
  std::string out;
  write_table(out, std::get<Tree::Object>(tree.value), "");
  return out;
}

}  // namespace pqledger
