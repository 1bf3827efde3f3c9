#include <algorithm>
#include <array>
#include <charconv>
#include <set>
#include <unordered_set>

#include <fmt/core.h>

#include "base/names.hpp"
#include "base/text.hpp"
#include "csv_chunks.hpp"
#include "formats.hpp"

namespace pqledger::blocks {
namespace {

enum class Column : std::size_t {
  bytes,
  signatures,
  signature_bytes,
  key_bytes,
  keys,
  kind,
  block,
  count,
  used,
  value,
  exposed_value
};

/// For each column, its own name and then its synonyms.
constexpr auto kColumnNames = std::to_array<std::string_view>({
    "bytes size size_bytes tx_bytes tx_size tx_size_bytes transaction_bytes transaction_size "
    "transaction_size_bytes total_bytes total_size length",
    "signatures sigs num_signatures num_sigs n_signatures n_sigs signature_count sig_count "
    "number_of_signatures",
    "signature_bytes sig_bytes signatures_bytes signature_size sig_size signature_size_bytes "
    "signature_length sig_len",
    "key_bytes keys_bytes pk_bytes pubkey_bytes public_key_bytes key_size pk_size pubkey_size "
    "public_key_size key_size_bytes public_key_size_bytes key_length",
    "keys pubkeys public_keys num_keys n_keys key_count number_of_keys",
    "kind type tx_type transaction_type category",
    "block block_number block_height height slot round",
    "count tx_count txs transactions transaction_count occurrences",
    "gas_used gas receipt_gas_used compute compute_used compute_units compute_units_consumed cu",
    "value output_value amount",
    "exposed_value exposed",
});

constexpr std::int64_t kMostInCell = 1'000'000'000;
constexpr std::int64_t kMostInFile = 1'000'000'000'000'000'000;
constexpr std::size_t kMostKinds = 200;
constexpr std::size_t kMostBlocksRemembered = 1'000'000;
constexpr std::size_t kMostRowsARecord = 50'000;

/// "Size (B)" and "size_bytes" are alike.
std::string column_key(std::string_view name) {
  std::string key = name_key(name);
  if (key.ends_with("(b)") || key.ends_with("[b]")) {
    key.insert(key.size() - 1, "ytes");
  }
  std::erase_if(key,
                [](char c) { return std::string_view("()[]#\n").find(c) != std::string::npos; });
  return key;
}

struct ColumnName {
  std::string key;
  std::string name;
  std::size_t column = 0;
  bool is_own = false;
};

const std::vector<ColumnName>& column_names() {
  static const std::vector<ColumnName> names = [] {
    std::vector<ColumnName> all;
    for (std::size_t column = 0; column < kColumnNames.size(); ++column) {
      const std::vector<std::string> synonyms = split(kColumnNames.at(column), ' ');
      for (const std::string& name : synonyms) {
        all.push_back({column_key(name), name, column, name == synonyms.front()});
      }
    }
    return all;
  }();
  return names;
}

const ColumnName* column_named(std::string_view cell) {
  if (cell.empty() || (cell.front() >= '0' && cell.front() <= '9')) {
    return nullptr;  // Every row is tested for being a header.
  }
  const auto found = std::ranges::find(column_names(), column_key(cell), &ColumnName::key);
  return found == column_names().end() ? nullptr : &*found;
}

bool is_transactions_header(std::span<const std::string> cells) {
  return std::ranges::any_of(cells, [](const std::string& cell) {
    const ColumnName* name = column_named(cell);
    return name != nullptr && name->column == 0;
  });
}

/// One letter added, dropped or changed, or two swapped, in a long name.
bool is_slip_for(std::string_view key, std::string_view known) {
  if (known.size() < 8 || key == "signature" || key == "transaction" || key == "publickey") {
    return false;
  }
  while (!key.empty() && !known.empty() && key.front() == known.front()) {
    key.remove_prefix(1);
    known.remove_prefix(1);
  }
  while (!key.empty() && !known.empty() && key.back() == known.back()) {
    key.remove_suffix(1);
    known.remove_suffix(1);
  }
  return std::max(key.size(), known.size()) == 1 ||
         (key.size() == 2 && std::ranges::is_permutation(key, known));
}

class CsvTransactions {
 public:
  explicit CsvTransactions(Reading& reading)
      : reading_(reading), chunks_(reading.source, is_transactions_header) {}

  void read_all() {
    std::optional<CsvTable> table = chunks_.next();
    if (!table) {
      reading_.source.fail_at(0,
                              "this is no block, and no CSV with a column 'bytes'; give Bitcoin "
                              "blocks, a node's JSON, or a CSV whose header names that column");
    }
    reading_.identify("other", "csv");
    find_columns(table->header);
    for (; table; table = chunks_.next()) {
      numbers_.reset();
      for (const CsvRow& row : table->rows) {
        add_row(*table, row);
      }
    }
    if (block_.transactions.empty()) {
      reading_.source.fail("the CSV has no rows under its header; add one for each transaction");
    }
    deliver();
    if (chunks_.is_unended()) {
      reading_.summary.counts.set("last_line", std::string("unended"));
    }
  }

 private:
  void find_columns(const CsvRow& header) {
    std::vector<std::string> ignored;
    // A column's own name goes before a synonym, as `gas_used` does before `gas`.
    for (const bool own : {true, false}) {
      for (std::size_t i = 0; i < header.cells.size(); ++i) {
        const ColumnName* name = column_named(header.cells[i]);
        if (name == nullptr || name->is_own != own) {
          continue;
        }
        std::optional<std::size_t>& place = places_.at(name->column);
        if (!place) {
          place = i;
        } else if (column_named(header.cells[*place])->is_own == own) {
          chunks_.fail(header.line, fmt::format("'{}' and '{}' mean the same; rename one",
                                                header.cells[*place], header.cells[i]));
        }
      }
    }
    for (std::size_t i = 0; i < header.cells.size(); ++i) {
      if (std::ranges::count(places_, std::optional(i)) == 0 && !header.cells[i].empty()) {
        refuse_slip(header.line, header.cells[i]);
        ignored.push_back(printable(header.cells[i].substr(0, 40)));
      }
    }
    if (!ignored.empty()) {
      reading_.summary.counts.set("ignored_columns", in_few_words(std::move(ignored), 12));
    }
  }

  void refuse_slip(std::size_t line, const std::string& cell) const {
    const std::string key = column_key(cell);
    for (const ColumnName& known : column_names()) {
      if (!places_.at(known.column) && is_slip_for(key, known.key)) {
        chunks_.fail(line, fmt::format("unknown column '{}'; did you mean {}?", cell, known.name));
      }
    }
  }

  [[nodiscard]] std::optional<std::size_t> place_of(Column column) const {
    return places_.at(static_cast<std::size_t>(column));
  }

  [[nodiscard]] std::string_view text_of(const CsvRow& row, Column column) const {
    return place_of(column) ? std::string_view(row.cells[*place_of(column)]) : "";
  }

  /// Nothing without the column, or for an empty cell that may be so.
  std::optional<std::int64_t> number_of(const CsvTable& table, const CsvRow& row, Column column,
                                        std::int64_t least, std::int64_t most) {
    const std::string_view cell = text_of(row, column);
    std::int64_t plain = 0;
    const auto [end, error] = std::from_chars(cell.data(), cell.data() + cell.size(), plain);
    if (error == std::errc{} && end == cell.data() + cell.size() && plain >= least &&
        plain <= most) {
      return plain;
    }
    const bool needed =
        column == Column::bytes || column == Column::signatures || column == Column::count;
    if (!place_of(column) || (!needed && is_missing_value(cell))) {
      return std::nullopt;
    }
    try {
      return numbers_of(table).whole(cell, least, most);
    } catch (const InputError& cause) {
      const bool is_coin = column == Column::value || column == Column::exposed_value;
      chunks_.fail(row.line,
                   fmt::format("column '{}': {}{}", table.header.cells[*place_of(column)],
                               cell.empty() ? "the cell is empty; fill it" : cause.what(),
                               is_coin ? "; use a unit that makes it so, or drop the column" : ""));
    }
  }

  const CsvNumbers& numbers_of(const CsvTable& table) {
    if (!numbers_) {
      std::vector<std::size_t> columns;
      for (const auto& place : places_) {
        if (place && place != place_of(Column::kind) && place != place_of(Column::block)) {
          columns.push_back(*place);
        }
      }
      numbers_.emplace(table, columns);
    }
    return *numbers_;
  }

  std::string_view kind_of(const CsvRow& row) {
    const std::string_view cell = text_of(row, Column::kind);
    const auto kind = kinds_.insert(cell.empty() ? "transaction" : printable(cell.substr(0, 100)));
    if (kinds_.size() > kMostKinds) {
      chunks_.fail(row.line,
                   fmt::format("more than {} kinds of transaction; merge some, or drop that column",
                               kMostKinds));
    }
    return *kind.first;
  }

  Transaction record_of(const CsvTable& table, const CsvRow& row) {
    const auto number = [&](Column column, std::int64_t most = kMostInCell) {
      return number_of(table, row, column, column == Column::bytes ? 1 : 0, most);
    };
    Transaction record{.kind = kind_of(row),
                       .count = number(Column::count).value_or(1),
                       .bytes = *number(Column::bytes),
                       .used = number(Column::used),
                       .output_value = number(Column::value, kMostInFile).value_or(0),
                       .exposed_value = number(Column::exposed_value, kMostInFile).value_or(0)};
    const std::int64_t signatures = number(Column::signatures, 100'000).value_or(1);
    const std::int64_t keys = number(Column::keys, 100'000).value_or(signatures);
    const auto signature_bytes = number(Column::signature_bytes);
    const auto key_bytes = number(Column::key_bytes);
    record.credentials = {.signatures = signatures,
                          .keys = keys > 0 ? keys : signatures,
                          .signature_bytes = signature_bytes.value_or(0)};
    record.kept_includes_signatures = !signature_bytes && signatures > 0;
    record.kept_includes_keys = !key_bytes && keys > 0;
    record.kept_bytes = record.bytes - signature_bytes.value_or(0) - key_bytes.value_or(0);
    if (record.kept_bytes < 0) {
      chunks_.fail(
          row.line,
          "its signatures and keys have more bytes than it has; 'bytes' must include them");
    }
    if (signature_bytes && (*signature_bytes == 0) != (signatures == 0)) {
      chunks_.fail(row.line, fmt::format("it has {} in {} bytes; correct one of the two",
                                         counted(static_cast<std::size_t>(signatures), "signature"),
                                         *signature_bytes));
    }
    if (!place_of(Column::value) || !place_of(Column::exposed_value)) {
      record.output_value = 0;  // One column alone gives no share.
    } else if (record.exposed_value > record.output_value) {
      chunks_.fail(row.line, "its exposed value is more than its value, which must include it");
    }
    return record;
  }

  void add_row(const CsvTable& table, const CsvRow& row) {
    if (!row.fault.empty()) {
      chunks_.fail(row.line, row.fault);
    }
    // The column without a name could be the first, as for row labels, and would shift the rest.
    if (row.cells.size() > table.header.cells.size() && !row.cells.back().empty()) {
      chunks_.fail(row.line, "it has more cells than the header names; name every column");
    }
    if (std::ranges::any_of(row.cells, [](const std::string& cell) {
          const std::string key = cell.size() <= 12 ? name_key(cell) : "";
          return key == "total" || key == "total:" || key == "totals" || key == "grandtotal";
        })) {
      chunks_.fail(row.line, "a row of totals would count as one more transaction; remove it");
    }
    const Transaction record = record_of(table, row);
    weight_ +=
        static_cast<double>(record.count) *
        static_cast<double>(std::max({record.bytes, record.output_value,
                                      record.credentials.signatures, record.used.value_or(0)}));
    if (weight_ > static_cast<double>(kMostInFile)) {
      chunks_.fail(row.line, "a column's total passes 10^18; use a larger unit, or split the file");
    }
    const std::string_view cell = text_of(row, Column::block);
    const std::string_view label = is_missing_value(cell) ? "" : cell;
    if (block_.transactions.empty() || label != label_ ||
        block_.transactions.size() == kMostRowsARecord) {
      begin_record(label);
    }
    block_.transactions.push_back(record);
  }

  void begin_record(std::string_view label) {
    if (!block_.transactions.empty()) {
      deliver();
    }
    const std::size_t hash = std::hash<std::string_view>()(label);
    block_.is_new_block = !label.empty() && label != label_ && !labels_.contains(hash);
    label_ = label;
    if (labels_.size() < kMostBlocksRemembered) {
      labels_.insert(hash);
    }
  }

  void deliver() {
    reading_.deliver(block_);
    Counts& counts = reading_.summary.counts;
    counts.add("rows", std::ssize(block_.transactions));
    for (const Transaction& record : block_.transactions) {
      counts.add("transactions", record.count);
      counts.add("signatures", record.count * record.credentials.signatures);
      counts.add("bytes", record.count * record.bytes);
    }
    block_.transactions.clear();
  }

  Reading& reading_;
  CsvChunks chunks_;
  std::array<std::optional<std::size_t>, kColumnNames.size()> places_;
  std::optional<CsvNumbers> numbers_;  ///< Of the present chunk, once a cell is not plain digits.
  std::set<std::string> kinds_;
  std::unordered_set<std::size_t> labels_;
  std::string label_;
  double weight_ = 0;  ///< No column's total is more.
  Block block_;
};

}  // namespace

void read_csv(Reading& reading) { CsvTransactions(reading).read_all(); }

}  // namespace pqledger::blocks
