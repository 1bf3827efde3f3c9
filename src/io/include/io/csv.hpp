#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/line_reader.hpp"

/// Tables as spreadsheets and people save them.
namespace pqledger {

struct TextLine {
  std::size_t number = 0;
  std::string text;
};

/// In a line, no-break spaces become plain, and so does the
/// byte-order mark that joining files leaves within one.
[[nodiscard]] std::string table_line(std::string text);

/// The table_line() of each line that is left of a file, but for blank ones.
[[nodiscard]] std::vector<TextLine> remaining_lines(LineReader& lines);

struct CsvRow {
  std::size_t line = 0;
  std::vector<std::string> cells;  ///< Unquoted and trimmed.
  /// Why the row cannot be used. If empty, each named column has a cell.
  std::string fault;
};

struct CsvTable {
  char separator = ',';
  CsvRow header;             ///< Without unnamed columns at its end.
  std::vector<CsvRow> rows;  ///< Without blank rows, `# ` comments and repeats of the header.
};

using CsvHeaderTest = std::function<bool(std::span<const std::string>)>;

/// The table under the first row, among the first 100 lines, that passes `is_header`; nothing if
/// none does. Cells are parted by commas, semicolons, tabs or what a `sep=` line declares, and
/// quoted as in RFC 4180. Throws InputError for an open quote, or a second table with other
/// columns.
[[nodiscard]] std::optional<CsvTable> find_csv_table(std::span<const TextLine> lines,
                                                     const std::string& file,
                                                     const CsvHeaderTest& is_header);

/// Whether a cell says that there is no value: empty, a dash, `n/a`, `NaN`, `null` and the like.
[[nodiscard]] bool is_missing_value(std::string_view cell);

/// Reads a table's numbers, with either decimal mark and with or without grouped thousands. `1,234`
/// and `1.234` are read only if the table's other numbers show what that mark means.
class CsvNumbers {
 public:
  /// Learns the marks from these columns.
  CsvNumbers(const CsvTable& table, std::span<const std::size_t> columns);

  /// Finite, of either sign. Throws InputError with the cause, but not the place.
  [[nodiscard]] double number(std::string_view cell) const;

  /// As number(), but `1,312` needs no other evidence, as it is whole only one way.
  [[nodiscard]] std::int64_t whole(std::string_view cell, std::int64_t least,
                                   std::int64_t most) const;

 private:
  [[nodiscard]] double read(std::string_view cell, bool is_whole) const;

  std::string decimal_marks_;
  std::string group_marks_;
};

}  // namespace pqledger
