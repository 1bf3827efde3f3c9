#include <algorithm>
#include <stdexcept>
#include <type_traits>
#include <utility>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "document/render.hpp"
#include "table_view.hpp"
#include "text.hpp"

namespace pqledger::document {
namespace {

using Json = nlohmann::ordered_json;

/// The library writes a number that is not finite as null.
Json cell_json(const Value& value) {
  return std::visit(
      []<typename T>(const T& held) {
        if constexpr (std::is_same_v<T, std::monostate>) {
          return Json();
        } else {
          return Json(held);
        }
      },
      value);
}

void add_rows(Json& root, const Table& table) {
  for (const char* reserved : {"schema", "command", "findings", "verdict", "notes", "warnings"}) {
    if (table.key == reserved) {
      throw std::invalid_argument(fmt::format("a table cannot have the key '{}'", reserved));
    }
  }
  const auto columns = shown_columns(table, Medium::machine);
  Json& rows = *root.emplace(table.key, Json::array()).first;
  for (const auto& row : table.rows) {
    Json object = Json::object();
    for (const std::size_t index : columns) {
      object[table.columns[index].key] = cell_json(row[index]);
    }
    rows.push_back(std::move(object));
  }
}

/// JSON allows DEL and the C1 controls unescaped, but a terminal may act on them.
std::string escape_high_controls(std::string_view json) {
  std::string out;
  for (const std::string_view character : characters(json)) {
    const auto last = static_cast<unsigned char>(character.back());
    if (last == 0x7F || (character.front() == '\xC2' && last < 0xA0)) {
      out += fmt::format("\\u{:04x}", last);
    } else {
      out += character;
    }
  }
  return out;
}

}  // namespace

std::string render_json(const Document& document) {
  Json root{{"schema", 1}, {"command", document.command}, {"rows", Json::array()}};
  Json findings = Json::array();
  std::vector<std::string> notes;
  const auto add_note = [&notes](const std::string& note) {
    if (std::ranges::find(notes, note) == notes.end()) {
      notes.push_back(note);
    }
  };
  for (const Section& section : document.sections) {
    for (const Block& block : section.blocks) {
      if (const auto* table = std::get_if<Table>(&block)) {
        if (appears(table->audience, Medium::machine)) {
          add_rows(root, *table);
        }
        std::ranges::for_each(table->notes, add_note);
      } else if (const auto* finding = std::get_if<Finding>(&block)) {
        findings.push_back(
            Json{{"key", finding->key},
                 {"claim", finding->claim},
                 {"status", to_string(finding->status)},
                 {"evidence", finding->evidence},
                 {"status_with_liboqs",
                  finding->with_liboqs ? Json(to_string(*finding->with_liboqs)) : Json()}});
      }
    }
  }
  if (!findings.empty()) {
    root["findings"] = std::move(findings);
  }
  root["verdict"] = document.verdict;
  root["notes"] = notes;
  root["warnings"] = document.warnings;
  return escape_high_controls(root.dump(2, ' ', false, Json::error_handler_t::replace)) + '\n';
}

}  // namespace pqledger::document
