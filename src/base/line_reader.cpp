#include "base/line_reader.hpp"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <string_view>
#include <utility>

#include <fmt/core.h>
#include <unistd.h>
#include <zlib.h>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "pqledger/error.hpp"

namespace pqledger {
namespace {

constexpr unsigned kChunkBytes = 1U << 16U;  // Even, so no UTF-16 unit straddles two chunks.

}  // namespace

void LineReader::Closer::operator()(gzFile_s* file) const { gzclose(file); }

LineReader::LineReader(const std::string& path, TextLimits limits)
    : name_(path == "-" ? "standard input" : path),
      limits_(limits),
      file_(path == "-" ? gzdopen(dup(STDIN_FILENO), "rb") : gzopen(path.c_str(), "rbe")) {
  if (!file_) {
    throw InputError(
        fmt::format("{}: cannot open it: {}; check the path", name_, std::strerror(errno)));
  }
  std::error_code no_size;
  if (const auto bytes = std::filesystem::file_size(path, no_size); path != "-" && !no_size) {
    check_size(bytes);
  }
}

void LineReader::check_size(std::uint64_t bytes) const {
  if (bytes > limits_.file_bytes) {
    throw InputError(fmt::format("{}: larger than the {} allowed for this kind of file", name_,
                                 format_bytes(static_cast<double>(limits_.file_bytes))));
  }
}

void LineReader::check_length(std::size_t bytes, std::size_t line) const {
  if (bytes > limits_.line_bytes) {
    throw InputError(
        fmt::format("{}:{}: the line is longer than the {} allowed for this kind of file", name_,
                    line, format_bytes(static_cast<double>(limits_.line_bytes))));
  }
}

void LineReader::set_limits(TextLimits limits) {
  limits_ = limits;
  check_size(bytes_read_);
  check_length(peeked_ ? peeked_->size() : 0, line_);
}

void LineReader::decide_encoding(std::string& start) {
  encoding_ = Encoding::utf8;
  if (start.starts_with("\xEF\xBB\xBF")) {
    start.erase(0, 3);
  } else if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")) {
    encoding_ = start[0] == '\xFF' ? Encoding::utf16_little : Encoding::utf16_big;
    start.erase(0, 2);
  } else if (start.size() >= 2 && (start[0] == '\0') != (start[1] == '\0')) {
    encoding_ = start[1] == '\0' ? Encoding::utf16_little : Encoding::utf16_big;
  }
}

void LineReader::append_utf16(const std::string& chunk) {
  const std::size_t high = encoding_ == Encoding::utf16_little ? 1 : 0;
  for (std::size_t i = 0; i + 1 < chunk.size(); i += 2) {
    const char32_t unit = static_cast<unsigned char>(chunk[i + high]) * 256U +
                          static_cast<unsigned char>(chunk[i + 1 - high]);
    const char32_t pending = std::exchange(high_surrogate_, 0);
    if (unit >= 0xD800 && unit < 0xDC00) {
      high_surrogate_ = unit;
    } else if (unit >= 0xDC00 && unit < 0xE000 && pending != 0) {
      append_utf8(buffer_, 0x10000 + ((pending - 0xD800) << 10U) + (unit - 0xDC00));
    } else {
      append_utf8(buffer_, unit);
    }
  }
}

bool LineReader::refill() {
  std::string chunk(kChunkBytes, '\0');
  const int count = gzread(file_.get(), chunk.data(), kChunkBytes);
  const int cause = errno;
  int status = Z_OK;
  gzerror(file_.get(), &status);
  if (status == Z_ERRNO) {
    throw InputError(
        fmt::format("{}: cannot read it: {}; name a readable file", name_, std::strerror(cause)));
  }
  if (count < 0 || status != Z_OK) {
    throw InputError(
        fmt::format("{}: the gzip data is damaged or cut short; copy the file again", name_));
  }
  chunk.resize(static_cast<std::size_t>(count));
  bytes_read_ += chunk.size();
  check_size(bytes_read_);
  // A pipe has no offset, which leaves it to the limit on size.
  if (const auto packed = gzoffset(file_.get());
      packed >= 0 && expands_too_far(static_cast<std::uint64_t>(packed), bytes_read_)) {
    throw InputError(fmt::format("{}: {}", name_, kExpandsTooFar));
  }
  if (encoding_ == Encoding::undecided) {
    decide_encoding(chunk);
  }
  buffer_.clear();
  position_ = 0;
  if (encoding_ == Encoding::utf8) {
    buffer_ = std::move(chunk);
  } else {
    append_utf16(chunk);
  }
  return !buffer_.empty();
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
  std::string text;
  while (position_ < buffer_.size() || refill()) {
    if (std::exchange(after_carriage_return_, false) && buffer_[position_] == '\n') {
      ++position_;
      continue;
    }
    const std::string_view rest = std::string_view(buffer_).substr(position_);
    const auto* end = std::ranges::find_if(rest, [](char c) { return c == '\n' || c == '\r'; });
    text.append(rest.begin(), end);
    position_ += static_cast<std::size_t>(end - rest.begin());
    check_length(text.size(), line_ + 1);
    if (end != rest.end()) {
      after_carriage_return_ = *end == '\r';
      ++position_;
      ++line_;
      return text;
    }
  }
  if (text.empty()) {
    return std::nullopt;
  }
  ++line_;
  unended_ = !trim(text).empty();
  return text;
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
