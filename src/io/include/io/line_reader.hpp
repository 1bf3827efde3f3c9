#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "io/byte_source.hpp"

namespace pqledger {

/// Sizes after decompression.
struct TextLimits {
  std::uint64_t file_bytes;
  std::size_t line_bytes;
};

/// The numbered lines of a ByteSource's text. Throws InputError if it cannot be read or passes a
/// limit.
class LineReader {
 public:
  /// The path `-` is standard input.
  LineReader(const std::string& path, TextLimits limits);

  /// The next line in UTF-8 without its ending, or nothing at the end of the file.
  std::optional<std::string> next();

  /// Passes over blank lines and shows the first other one, which next() will still return.
  std::optional<std::string> peek();

  /// For when a peek has shown what kind of file this is. They hold for that line too.
  void set_limits(TextLimits limits);

  /// The path, or "standard input".
  [[nodiscard]] const std::string& name() const { return source_.name(); }

  /// The number of the line last returned, from 1.
  [[nodiscard]] std::size_t line() const { return line_; }

  /// Whether the line last returned had no ending, as when a file is cut short.
  [[nodiscard]] bool is_unended() const { return unended_; }

 private:
  void check_size(std::uint64_t bytes) const;
  void check_length(std::size_t bytes) const;

  ByteSource source_;
  TextLimits limits_;
  std::size_t line_ = 0;
  std::optional<std::string> peeked_;
  bool unended_ = false;
};

/// Whether reading uses it up, as with `-` or a pipe.
[[nodiscard]] bool is_stream(const std::string& path);

/// For a table whose last line has no ending, since a number that is cut short is still a number.
[[nodiscard]] std::string unended_warning(const std::string& path);

/// The last part of a path: what a shared result may say about a file.
[[nodiscard]] std::string file_label(const std::string& path);

}  // namespace pqledger
