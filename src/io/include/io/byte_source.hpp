#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "pqledger/bytes.hpp"
#include "pqledger/error.hpp"

namespace pqledger {

/// An InputError whose message is "NAME: at byte OFFSET: CAUSE".
class SourceError : public InputError {
 public:
  SourceError(const std::string& message, std::uint64_t offset)
      : InputError(message), offset_(offset) {}
  [[nodiscard]] std::uint64_t offset() const { return offset_; }

 private:
  std::uint64_t offset_;
};

/// The bytes of a file, standard input or memory, read once from the front. Gzip is undone, and
/// offsets count the bytes after that. Failures to read throw SourceError.
class ByteSource {
 public:
  /// Whether finish() will be asked for.
  enum class Hashing { off, on };
  struct Line {
    std::string text;
    bool ended = false;  ///< By LF, CRLF or CR, which `text` leaves out.
  };

  /// The path `-` is standard input. Throws InputError if it cannot be opened.
  explicit ByteSource(const std::string& path, Hashing hashing = Hashing::on);
  /// `bytes` must outlive the source.
  ByteSource(std::string name, ByteView bytes);
  ByteSource(std::string name, std::string_view text);
  ByteSource(ByteSource&& other) noexcept;
  ByteSource& operator=(ByteSource&& other) noexcept;
  ~ByteSource();

  /// What is buffered: `least` bytes or more, unless the input ends first. Valid until the next
  /// peek. The buffer grows to `least`, so callers bound it.
  ByteView peek(std::size_t least = 1) {
    if (buffer_.end - buffer_.begin < least) {
      refill(least);
    }
    return ByteView(buffer_.bytes).subspan(buffer_.begin, buffer_.end - buffer_.begin);
  }
  std::string_view peek_text(std::size_t least = 1) {
    const ByteView bytes = peek(least);
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
  }

  /// Passes over `count` of the bytes that the last peek showed.
  void skip(std::size_t count) {
    buffer_.begin += count;
    offset_ += count;
  }

  [[nodiscard]] bool at_end() { return peek().empty(); }

  /// Passes over spaces, tabs and line ends.
  void skip_space();

  /// Call at the start of a text. It is UTF-8 unless a byte-order mark names another encoding,
  /// which then becomes UTF-8, and offsets count that. Later calls do nothing.
  void decode_text();

  /// Gives up on a line once it has more than `most_bytes`.
  Line read_line(std::size_t most_bytes);

  /// Of the next byte, from 0.
  [[nodiscard]] std::uint64_t offset() const { return offset_; }
  /// The path, or "standard input".
  [[nodiscard]] const std::string& name() const { return name_; }
  /// Known after the first peek.
  [[nodiscard]] bool is_gzip() const { return gzip_; }

  [[noreturn]] void fail(std::string_view cause) const { fail_at(offset_, cause); }
  [[noreturn]] void fail_at(std::uint64_t offset, std::string_view cause) const;

  /// Reads to the end, and gives the SHA-256 of the input as it is stored, in hex. Call it last.
  [[nodiscard]] std::string finish();

  class Layer;
  class Stored;
  struct Buffer {
    Bytes bytes;
    std::size_t begin = 0;
    std::size_t end = 0;
  };

 private:
  void refill(std::size_t least);
  void fill(std::size_t least);

  std::string name_;
  std::unique_ptr<Layer> layer_;
  Stored* stored_ = nullptr;  ///< The innermost layer.
  Buffer buffer_;
  std::uint64_t offset_ = 0;
  std::string fault_;  ///< Met while reading ahead; thrown once the bytes before it are used.
  bool started_ = false;
  bool ended_ = false;
  bool gzip_ = false;
  bool text_ = false;
  bool converted_ = false;
};

}  // namespace pqledger
