#include <cmath>
#include <string_view>

#include <fmt/core.h>

#include "base/text.hpp"
#include "document/render.hpp"
#include "table_view.hpp"
#include "text.hpp"

namespace pqledger::document {
namespace {

bool starts_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \"");
  return first != std::string_view::npos &&
         std::string_view("=+-@").find(text[first]) != std::string_view::npos;
}

std::string text_field(std::string_view raw) {
  const std::string text = printable(raw);
  std::string field = starts_formula(text) ? "'" : "";
  for (std::size_t i = 0; i < text.size(); ++i) {
    field.append(text[i] == '"' ? 2 : 1, text[i]);
    // Where the list separator is a semicolon, a spreadsheet starts a new cell here.
    if (text[i] == ';' && starts_formula(std::string_view(text).substr(i + 1))) {
      field += '\'';
    }
  }
  return field.find_first_of(",\"") == std::string::npos ? field : '"' + field + '"';
}

struct Field {
  std::string operator()(std::monostate /*unknown*/) const { return {}; }
  std::string operator()(bool value) const { return value ? "true" : "false"; }
  std::string operator()(std::int64_t value) const { return std::to_string(value); }
  std::string operator()(double value) const {
    return std::isfinite(value) ? fmt::format("{}", value) : "";
  }
  std::string operator()(const std::string& value) const { return text_field(value); }
  std::string operator()(const std::vector<std::string>& items) const {
    return text_field(join(items, "; "));
  }
  std::string operator()(const Breakdown& parts) const { return (*this)(labelled_parts(parts)); }
};

std::string record(const std::vector<std::string>& fields) {
  // Readers skip a blank line, which would lose a row of one empty field.
  const std::string line = join(fields, ",");
  return line.empty() ? "\"\"\n" : line + '\n';
}

}  // namespace

std::string render_csv(const Table& table) {
  const auto columns = shown_columns(table, Medium::machine);
  std::vector<std::string> fields(columns.size());
  for (std::size_t i = 0; i < columns.size(); ++i) {
    fields[i] = text_field(table.columns[columns[i]].key);
  }
  std::string out = record(fields);
  for (const auto& row : table.rows) {
    for (std::size_t i = 0; i < columns.size(); ++i) {
      fields[i] = std::visit(Field{}, row[columns[i]]);
    }
    out += record(fields);
  }
  return out;
}

}  // namespace pqledger::document
