#include "io/line_reader.hpp"

#include <filesystem>
#include <utility>

#include <fmt/core.h>

#include "base/text.hpp"
#include "base/units.hpp"
#include "pqledger/error.hpp"

namespace pqledger {

LineReader::LineReader(const std::string& path, TextLimits limits)
    : source_(path, ByteSource::Hashing::off), limits_(limits) {
  std::error_code no_size;
  if (const auto bytes = std::filesystem::file_size(path, no_size); path != "-" && !no_size) {
    check_size(bytes);
  }
  source_.decode_text();
}

void LineReader::check_size(std::uint64_t bytes) const {
  if (bytes > limits_.file_bytes) {
    throw InputError(fmt::format("{}: larger than the {} allowed for this kind of file", name(),
                                 format_bytes(static_cast<double>(limits_.file_bytes))));
  }
}

void LineReader::check_length(std::size_t bytes) const {
  if (bytes > limits_.line_bytes) {
    throw InputError(
        fmt::format("{}:{}: the line is longer than the {} allowed for this kind of file", name(),
                    line_, format_bytes(static_cast<double>(limits_.line_bytes))));
  }
}

void LineReader::set_limits(TextLimits limits) {
  limits_ = limits;
  check_size(source_.offset());
  check_length(peeked_ ? peeked_->size() : 0);
}

std::optional<std::string> LineReader::peek() {
  auto text = next();
  while (text && trim(*text).empty()) {
    text = next();
  }
  return peeked_ = text;
}

std::optional<std::string> LineReader::next() {
  if (peeked_) {
    return std::exchange(peeked_, std::nullopt);
  }
  if (source_.at_end()) {
    return std::nullopt;
  }
  ByteSource::Line line = source_.read_line(limits_.line_bytes);
  ++line_;
  check_length(line.text.size());
  check_size(source_.offset());
  unended_ = !line.ended && !trim(line.text).empty();
  return std::move(line.text);
}

bool is_stream(const std::string& path) {
  std::error_code ignored;
  return path == "-" || std::filesystem::is_other(path, ignored);
}

std::string unended_warning(const std::string& path) {
  return file_label(path) +
         ": the last line has no line end, so the file may be cut short; check its last figure";
}

std::string file_label(const std::string& path) {
  return path == "-" ? "standard input" : path.substr(path.find_last_of('/') + 1);
}

}  // namespace pqledger
