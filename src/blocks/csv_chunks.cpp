#include "csv_chunks.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include <fmt/core.h>

#include "base/text.hpp"

namespace pqledger::blocks {
namespace {

constexpr std::size_t kLongestCsvLine = 500'000;
constexpr std::size_t kCsvChunkBytes = 200'000;

bool has_odd_quotes(const TextLine& line) { return std::ranges::count(line.text, '"') % 2 != 0; }

}  // namespace

CsvChunks::CsvChunks(ByteSource& source, CsvHeaderTest is_header)
    : source_(source), is_header_(std::move(is_header)) {}

std::string CsvChunks::next_line() {
  const std::uint64_t start = source_.offset();
  ++line_;
  ByteSource::Line line = source_.read_line(kLongestCsvLine);
  if (line.text.size() > kLongestCsvLine) {
    source_.fail_at(start, fmt::format("line {} is longer than the 500 kB allowed", line_));
  }
  unended_ = !line.ended && !trim(line.text).empty();
  return table_line(std::move(line.text));
}

void CsvChunks::read_lines() {
  lines_.resize(header_lines_);
  offsets_.resize(header_lines_);
  // A chunk ends between rows, unless a quote stays open for longer than a line may be.
  bool quoted = false;
  std::size_t bytes = 0;
  while (!source_.at_end() && bytes < kCsvChunkBytes + (quoted ? kLongestCsvLine : 0)) {
    const std::uint64_t offset = source_.offset();
    std::string text = next_line();
    if (!trim(text).empty()) {
      bytes += text.size() + 8;
      lines_.push_back({line_, std::move(text)});
      offsets_.push_back(offset);
      quoted = quoted != has_odd_quotes(lines_.back());
    }
  }
}

void CsvChunks::keep_header(const CsvTable& table) {
  std::vector<TextLine> header{{.text = std::string("sep=") + table.separator}};
  auto line = std::ranges::find(lines_, table.header.line, &TextLine::number);
  header.push_back(*line);
  // A quoted name may go on over several lines.
  while (!find_csv_table(header, "", is_header_) && ++line != lines_.end()) {
    header.push_back(*line);
  }
  lines_ = std::move(header);
  header_lines_ = lines_.size();
}

std::optional<CsvTable> CsvChunks::next() {
  if (first_) {
    keep_header(*first_);
    first_.reset();
  }
  read_lines();
  if (lines_.size() == header_lines_) {
    return std::nullopt;
  }
  std::optional<CsvTable> table;
  try {
    table = find_csv_table(lines_, "", is_header_);
  } catch (const InputError& error) {
    const std::string_view message = error.what();  // ":LINE: cause"
    std::size_t line = 0;
    const char* end =
        std::from_chars(message.data() + 1, message.data() + message.size(), line).ptr;
    fail(line, end + 2);
  }
  if (table && header_lines_ == 0) {
    first_ = CsvTable{.separator = table->separator, .header = table->header};
  }
  return table;
}

void CsvChunks::fail(std::size_t line, std::string_view cause) const {
  const auto place = std::ranges::find(lines_, line, &TextLine::number) - lines_.begin();
  source_.fail_at(offsets_.at(static_cast<std::size_t>(place)),
                  fmt::format("line {}: {}", line, printable(cause.substr(0, 400))));
}

}  // namespace pqledger::blocks
