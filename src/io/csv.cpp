#include "io/csv.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "base/text.hpp"
#include "pqledger/error.hpp"

namespace pqledger {
namespace {

constexpr std::size_t kMostTitleLines = 100;
constexpr std::size_t kMostHeaderLines = 20;

/// Adds a line to the last of `cells` and to new ones. Returns whether a quote is still open.
bool add_cells(std::vector<std::string>& cells, std::string_view text, char separator,
               bool quoted) {
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (quoted && text.substr(i).starts_with("\"\"")) {
      cells.back() += text[i++];
    } else if (text[i] == '"' && (quoted || cells.back().empty())) {
      quoted = !quoted;
    } else if (text[i] == separator && !quoted) {
      cells.emplace_back();
    } else if (!cells.back().empty() || (text[i] != ' ' && text[i] != '\t')) {
      cells.back() += text[i];
    }
  }
  return quoted;
}

/// Takes one row off the front of `lines`. Nothing if a quote stays open.
std::optional<CsvRow> take_row(std::span<const TextLine>& lines, char separator) {
  CsvRow row{.line = lines.front().number, .cells = {""}};
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (!add_cells(row.cells, lines[i].text, separator, i > 0)) {
      lines = lines.subspan(i + 1);
      for (std::string& cell : row.cells) {
        cell = std::string(trim(cell));
      }
      return row;
    }
    row.cells.back() += '\n';
  }
  return std::nullopt;
}

std::span<const std::string> filled_cells(const CsvRow& row) {
  std::span<const std::string> cells = row.cells;
  while (!cells.empty() && cells.back().empty()) {
    cells = cells.first(cells.size() - 1);
  }
  return cells;
}

bool is_comment(const TextLine& line) { return trim(line.text).starts_with('#'); }

/// A row that begins with a spreadsheet's error, such as #REF!, must not vanish as a comment.
void keep_if_like_a_row(CsvTable& table, const TextLine& comment) {
  std::vector<std::string> cells = split(comment.text, table.separator);
  if (!trim(comment.text).starts_with("# ") && cells.size() >= table.header.cells.size()) {
    table.rows.push_back(
        {comment.number, std::move(cells),
         "it could be a row or a comment; mend its first cell, or put a space after #"});
  }
}

/// A decimal comma that is not quoted makes a row wider and moves its later cells, even onto an
/// empty one. So a row may differ from the header only if all do.
void mark_misaligned(CsvTable& table) {
  const std::size_t written = table.header.cells.size();
  const std::size_t named = filled_cells(table.header).size();
  table.header.cells.resize(named);
  const bool uniform = std::ranges::all_of(table.rows, [&](const CsvRow& row) {
    return row.cells.size() == 1 || row.cells.size() == table.rows.front().cells.size();
  });
  for (CsvRow& row : table.rows) {
    const std::size_t width = row.cells.size();
    const bool spills = width > named && !row.cells[named].empty() &&
                        row.cells[named].find_first_not_of("0123456789.") == std::string::npos;
    if (width < named || spills || (width != written && width != named && !uniform)) {
      row.fault = fmt::format(
          "it has {} where the header names {}{}", counted(width, "cell"), named,
          width > named && table.separator == ',' ? "; quote a number that has a comma" : "");
    }
  }
}

void read_csv_rows(CsvTable& table, std::span<const TextLine> lines, const std::string& file,
                   const CsvHeaderTest& is_header) {
  std::vector<const TextLine*> comments;
  while (!lines.empty()) {
    if (is_comment(lines.front())) {
      comments.push_back(&lines.front());
      lines = lines.subspan(1);
      continue;
    }
    auto row = take_row(lines, table.separator);
    if (!row) {
      throw InputError(
          fmt::format("{}:{}: a quote is never closed; close it", file, lines.front().number));
    }
    const auto cells = filled_cells(*row);
    if (cells.empty() || std::ranges::equal(cells, filled_cells(table.header))) {
      continue;
    }
    if (is_header(cells)) {
      throw InputError(
          fmt::format("{}:{}: a second table begins, with other columns; give each its own file",
                      file, row->line));
    }
    table.rows.push_back(std::move(*row));
  }
  mark_misaligned(table);
  for (const TextLine* comment : comments) {
    keep_if_like_a_row(table, *comment);
  }
}

}  // namespace

std::string table_line(std::string text) {
  for (const std::string_view blank : {"\u00A0", "\u202F", "\uFEFF"}) {
    std::string plain;
    std::size_t done = 0;
    for (auto at = text.find(blank); at != std::string::npos; at = text.find(blank, done)) {
      plain.append(text, done, at - done).push_back(' ');
      done = at + blank.size();
    }
    text.replace(0, done, plain);
  }
  return text;
}

std::vector<TextLine> remaining_lines(LineReader& lines) {
  constexpr std::size_t kMostLines = 50'000;
  std::vector<TextLine> all;
  while (auto text = lines.next()) {
    text = table_line(std::move(*text));
    if (!trim(*text).empty()) {
      all.push_back({lines.line(), std::move(*text)});
    }
    if (all.size() > kMostLines) {
      throw InputError(lines.name() + ": more than the 50,000 lines allowed for this kind of file");
    }
  }
  return all;
}

std::optional<CsvTable> find_csv_table(std::span<const TextLine> lines, const std::string& file,
                                       const CsvHeaderTest& is_header) {
  std::string separators = ",;\t";
  for (std::size_t i = 0; i < std::min(lines.size(), kMostTitleLines); ++i) {
    std::string declaration = lower_case(lines[i].text);
    std::erase(declaration, '"');
    if (declaration.starts_with("sep=") && declaration.size() > 4) {
      separators = declaration.substr(4, 1);
      continue;
    }
    for (const char separator : separators) {
      const std::size_t count = std::min(lines.size() - i, kMostHeaderLines);
      std::span<const TextLine> rest = lines.subspan(i, count);
      if (auto row = take_row(rest, separator); row && is_header(filled_cells(*row))) {
        CsvTable table{.separator = separator, .header = std::move(*row)};
        read_csv_rows(table, lines.subspan(i + count - rest.size()), file, is_header);
        return table;
      }
    }
  }
  return std::nullopt;
}

}  // namespace pqledger
