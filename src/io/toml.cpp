#include <algorithm>
#include <functional>
#include <map>
#include <mutex>
#include <sstream>

#include <fmt/core.h>
#include <toml++/toml.h>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "io/line_reader.hpp"
#include "io/tree.hpp"
#include "pqledger/error.hpp"

namespace pqledger {
namespace {

[[noreturn]] void refuse_nesting(const std::string& file, std::size_t line) {
  throw InputError(
      fmt::format("{}:{}: nested deeper than the {} levels allowed", file, line, kDeepestNesting));
}

Tree convert(const toml::node& node, const std::string& file, std::size_t depth) {
  Tree tree{.line = node.source().begin.line};
  if (depth > kDeepestNesting) {
    refuse_nesting(file, tree.line);
  }
  if (const auto* table = node.as_table()) {
    if (table->size() > kMostKeys) {
      throw InputError(fmt::format("{}:{}: the table has more than the {} keys allowed", file,
                                   tree.line, kMostKeys));
    }
    auto& object = tree.value.emplace<Tree::Object>();
    for (const auto& [key, member] : *table) {
      object.push_back({std::string(key.str()), convert(member, file, depth + 1)});
    }
  } else if (const auto* array = node.as_array()) {
    auto& items = tree.value.emplace<Tree::Array>();
    for (const toml::node& item : *array) {
      items.push_back(convert(item, file, depth + 1));
    }
  } else if (const auto* text = node.as_string()) {
    tree.value = text->get();
  } else if (const auto* integer = node.as_integer()) {
    tree.value = integer->get();
  } else if (const auto* number = node.as_floating_point()) {
    tree.value = number->get();
  } else if (const auto* flag = node.as_boolean()) {
    tree.value = flag->get();
  } else {
    std::ostringstream date;
    date << toml::node_view<const toml::node>(node);
    tree.value = date.str();
  }
  return tree;
}

/// Calls `put` with the node of `tree`, unless it is null, which TOML lacks.
void put_node(const Tree& tree, const std::function<void(toml::node&&)>& put) {
  std::visit(
      [&put]<typename T>(const T& value) {
        if constexpr (std::is_same_v<T, Tree::Object>) {
          toml::table table;
          for (const Tree::Member& member : value) {
            put_node(member.value,
                     [&](toml::node&& node) { table.insert(member.key, std::move(node)); });
          }
          put(std::move(table));
        } else if constexpr (std::is_same_v<T, Tree::Array>) {
          toml::array array;
          for (const Tree& item : value) {
            put_node(item, [&](toml::node&& node) { array.push_back(std::move(node)); });
          }
          put(std::move(array));
        } else if constexpr (!std::is_same_v<T, std::monostate>) {
          put(toml::value<T>(value));
        }
      },
      tree.value);
}

/// The parser bounds nested values but not dotted keys, which together would overflow its stack.
bool has_endless_keys(std::string_view line) {
  constexpr std::ptrdiff_t kMostDots = 100;
  const std::size_t end = line.rfind('=');
  return end != std::string_view::npos && std::ranges::count(line.substr(0, end), '.') > kMostDots;
}

Tree read_toml_once(const std::string& path) {
  // The line limit also bounds the depth of a table's header.
  LineReader reader(path, {.file_bytes = 1'000'000, .line_bytes = 4000});
  std::string text;
  while (const auto line = reader.next()) {
    if (has_endless_keys(*line)) {
      refuse_nesting(reader.name(), reader.line());
    }
    text.append(*line).append("\n");
  }
  if (trim(text).empty()) {
    throw InputError(reader.name() + ": it is empty; name a TOML file");
  }
  return parse_toml(text, reader.name());
}

}  // namespace

Tree parse_toml(std::string_view text, const std::string& file) {
  try {
    return convert(toml::parse(text), file, 0);
  } catch (const toml::parse_error& error) {
    const std::size_t line = error.source().begin.line;
    const std::string_view cause = error.description();
    if (cause.find("nested value depth") != std::string_view::npos) {
      refuse_nesting(file, line);
    }
    throw InputError(
        fmt::format("{}:{}: not valid TOML: {}; {}", file, line, cause,
                    cause.find("utf-8") != std::string_view::npos
                        ? "save the file as UTF-8"
                        : "text and quantities with units go in straight double quotes"));
  }
}

std::string to_toml(const Tree& tree) {
  std::ostringstream text;
  put_node(tree, [&](const toml::node& node) {
    text << toml::toml_formatter(node, toml::format_flags::allow_unicode_strings |
                                           toml::format_flags::indent_array_elements)
         << '\n';
  });
  return text.str();
}

Tree read_toml(const std::string& path) {
  if (!is_stream(path)) {
    return read_toml_once(path);
  }
  // A command may want one file for each chain, or for each point of a sweep.
  static std::mutex mutex;
  static std::map<std::string, Tree> streams;
  const std::scoped_lock lock(mutex);
  if (!streams.contains(path)) {
    streams.emplace(path, read_toml_once(path));
  }
  return streams.at(path);
}

}  // namespace pqledger
