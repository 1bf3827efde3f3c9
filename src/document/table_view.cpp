#include "table_view.hpp"

#include <cmath>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>

#include "base/text.hpp"
#include "base/units.hpp"
#include "text.hpp"

namespace pqledger::document {
namespace {

class CellText {
 public:
  explicit CellText(const Column& column) : column_(column) {}

  std::string operator()(std::monostate /*unknown*/) const { return column_.missing; }
  std::string operator()(bool value) const { return value ? "yes" : "no"; }
  std::string operator()(const std::string& value) const { return value; }
  std::string operator()(const std::vector<std::string>& items) const { return join(items, ", "); }
  std::string operator()(const Breakdown& parts) const { return (*this)(labelled_parts(parts)); }

  std::string operator()(double value) const {
    return std::isfinite(value) ? format_number(value, column_.format) : column_.missing;
  }

  /// A count is exact, so it is neither rounded through a double nor given significant zeros.
  std::string operator()(std::int64_t value) const {
    const NumberFormat& format = column_.format;
    std::string text = format_count(value);
    if (format.kind == NumberFormat::Kind::decimals && format.digits > 0) {
      text.append(".").append(static_cast<std::size_t>(format.digits), '0');
    }
    return text + format.suffix;
  }

 private:
  const Column& column_;
};

}  // namespace

bool appears(Audience audience, Medium medium) {
  switch (audience) {
    case Audience::pages:
      return medium != Medium::terminal;
    case Audience::machines:
      return medium == Medium::machine;
    case Audience::people:
      return medium != Medium::machine;
    case Audience::everyone:
      break;
  }
  return true;
}

std::vector<const Block*> shown_blocks(const Section& section, Medium medium, bool with_figures) {
  std::vector<const Block*> blocks;
  for (const Block& block : section.blocks) {
    const auto* table = std::get_if<Table>(&block);
    if (table != nullptr ? appears(table->audience, medium)
                         : with_figures || !std::holds_alternative<Figure>(block)) {
      blocks.push_back(&block);
    }
  }
  return blocks;
}

std::vector<std::size_t> shown_columns(const Table& table, Medium medium) {
  for (const auto& row : table.rows) {
    if (row.size() != table.columns.size()) {
      throw std::invalid_argument(fmt::format("table '{}' has {} columns but a row of {} values",
                                              table.key, table.columns.size(), row.size()));
    }
  }
  std::vector<std::size_t> indices;
  for (std::size_t index = 0; index < table.columns.size(); ++index) {
    if (appears(table.columns[index].audience, medium)) {
      indices.push_back(index);
    }
  }
  return indices;
}

std::vector<TextColumn> text_columns(const Table& table, Medium medium) {
  std::vector<TextColumn> result;
  for (const std::size_t index : shown_columns(table, medium)) {
    const Column& column = table.columns[index];
    TextColumn text{.heading = printable(column.heading), .numeric = column.numeric_text};
    for (const auto& row : table.rows) {
      const Value& value = row[index];
      text.cells.push_back(printable(std::visit(CellText(column), value)));
      text.numeric = text.numeric || std::holds_alternative<double>(value) ||
                     std::holds_alternative<std::int64_t>(value);
    }
    result.push_back(std::move(text));
  }
  return result;
}

std::vector<std::string> labelled_parts(const Breakdown& parts) {
  std::vector<std::string> labelled;
  for (const auto& [name, count] : parts) {
    labelled.push_back(fmt::format("{}: {}", name, count));
  }
  return labelled;
}

std::string title_with_basis(const Table& table) {
  if (table.title.empty() || table.basis.empty()) {
    return table.title + table.basis;
  }
  return fmt::format("{} ({})", table.title, table.basis);
}

std::string key_with_status(const Finding& finding) {
  return finding.key + (finding.key.empty() ? "" : " ") + to_string(finding.status);
}

}  // namespace pqledger::document
