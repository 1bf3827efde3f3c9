#include "source.hpp"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <utility>

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>
#include <zlib.h>

#include "base/hex.hpp"
#include "base/limits.hpp"
#include "sha256.hpp"

namespace pqledger::blocks {

/// One step of decoding.
class Source::Layer {
 public:
  Layer() = default;
  Layer(const Layer&) = delete;
  Layer& operator=(const Layer&) = delete;
  virtual ~Layer() = default;

  /// How many bytes it put in `out`, which has room for four or more; zero only at the end.
  /// Throws Error with the bare cause.
  virtual std::size_t read(MutableBytes out) = 0;
};

class Source::Stored final : public Layer {
 public:
  explicit Stored(int descriptor) : descriptor_(descriptor) {}
  explicit Stored(ByteView memory) : memory_(memory) {}
  ~Stored() override {
    if (descriptor_ >= 0) {
      close(descriptor_);
    }
  }

  std::size_t read(MutableBytes out) override {
    const std::size_t count = descriptor_ >= 0 ? read_file(out) : read_memory(out);
    hash_.add(out.first(count));
    return count;
  }

  Digest digest() { return hash_.finish(); }

 private:
  [[nodiscard]] std::size_t read_file(MutableBytes out) const {
    while (true) {
      const ssize_t count = ::read(descriptor_, out.data(), out.size());
      if (count >= 0) {
        return static_cast<std::size_t>(count);
      }
      if (errno != EINTR) {
        throw Error(fmt::format("cannot read it: {}; name a readable file", std::strerror(errno)));
      }
    }
  }

  std::size_t read_memory(MutableBytes out) {
    const std::size_t count = std::min(out.size(), memory_.size());
    std::copy_n(memory_.data(), count, out.data());
    memory_ = memory_.subspan(count);
    return count;
  }

  int descriptor_ = -1;
  ByteView memory_;
  Sha256 hash_;
};

namespace {

constexpr std::size_t kReadBytes = 1U << 16U;

/// Reads from `layer` until `least` bytes wait in `buffer`. False if the layer ends first.
bool top_up(Source::Buffer& buffer, Source::Layer& layer, std::size_t least) {
  const std::size_t waiting = buffer.end - buffer.begin;
  if (waiting >= least) {
    return true;
  }
  if (buffer.begin > 0) {
    std::memmove(buffer.bytes.data(), buffer.bytes.data() + buffer.begin, waiting);
    buffer.begin = 0;
    buffer.end = waiting;
  }
  while (buffer.end < least) {
    // Growing with the data keeps a false length from claiming memory.
    if (buffer.bytes.size() < buffer.end + kReadBytes) {
      buffer.bytes.resize(buffer.end + kReadBytes);
    }
    const std::size_t count =
        layer.read(MutableBytes(buffer.bytes).subspan(buffer.end, kReadBytes));
    if (count == 0) {
      return false;
    }
    buffer.end += count;
  }
  return true;
}

class GzipLayer final : public Source::Layer {
 public:
  GzipLayer(std::unique_ptr<Layer> inner, Source::Buffer input)
      : inner_(std::move(inner)), input_(std::move(input)) {
    if (inflateInit2(&stream_, MAX_WBITS + 16) != Z_OK) {
      throw Error("zlib cannot start");
    }
  }
  ~GzipLayer() override { inflateEnd(&stream_); }

  std::size_t read(MutableBytes out) override {
    stream_.next_out = out.data();
    stream_.avail_out = static_cast<uInt>(out.size());
    while (stream_.avail_out == out.size()) {
      const bool more = top_up(input_, *inner_, 1);
      if (status_ == Z_STREAM_END) {
        if (!more) {
          break;
        }
        inflateReset(&stream_);  // RFC 1952, 2.2: members may follow one another.
      } else if (status_ != Z_OK) {
        throw Error("the gzip data is damaged or cut short; copy the file again");
      }
      stream_.next_in = input_.bytes.data() + input_.begin;
      stream_.avail_in = static_cast<uInt>(input_.end - input_.begin);
      status_ = inflate(&stream_, Z_NO_FLUSH);
      packed_ += input_.end - stream_.avail_in - input_.begin;
      input_.begin = input_.end - stream_.avail_in;
    }
    unpacked_ += out.size() - stream_.avail_out;
    if (expands_too_far(packed_, unpacked_)) {
      throw Error(std::string(kExpandsTooFar));
    }
    return out.size() - stream_.avail_out;
  }

 private:
  std::unique_ptr<Layer> inner_;
  Source::Buffer input_;
  z_stream stream_{};
  int status_ = Z_OK;
  std::uint64_t packed_ = 0;
  std::uint64_t unpacked_ = 0;
};

class Utf16Layer final : public Source::Layer {
 public:
  Utf16Layer(std::unique_ptr<Layer> inner, Source::Buffer input, bool little_endian)
      : inner_(std::move(inner)), input_(std::move(input)), high_(little_endian ? 1 : 0) {}

  std::size_t read(MutableBytes out) override {
    if (!top_up(input_, *inner_, 2) && input_.begin != input_.end) {
      throw Error("the UTF-16 text ends in half a character; copy the file again");
    }
    std::size_t count = 0;
    while (count + 4 <= out.size() && input_.end - input_.begin >= 2) {
      count += put(next_character(), out.subspan(count));
    }
    return count;
  }

 private:
  [[nodiscard]] char32_t unit() const {
    return input_.bytes[input_.begin + high_] * 256U + input_.bytes[input_.begin + 1 - high_];
  }

  char32_t next_character() {
    const char32_t first = unit();
    input_.begin += 2;
    if (first < 0xD800 || first >= 0xE000) {
      return first;
    }
    if (first >= 0xDC00 || !top_up(input_, *inner_, 2) || (unit() & 0xFC00U) != 0xDC00) {
      return 0xFFFD;
    }
    const char32_t second = unit();
    input_.begin += 2;
    return 0x10000 + ((first - 0xD800) << 10U) + (second - 0xDC00);
  }

  static std::size_t put(char32_t code, MutableBytes out) {
    if (code < 0x80) {
      out[0] = static_cast<std::uint8_t>(code);
      return 1;
    }
    const unsigned tail = 1U + (code >= 0x800 ? 1U : 0U) + (code >= 0x10000 ? 1U : 0U);
    out[0] = static_cast<std::uint8_t>((0xFF80U >> tail) | (code >> (6 * tail)));
    for (unsigned i = 1; i <= tail; ++i) {
      out[i] = static_cast<std::uint8_t>(0x80U | ((code >> (6 * (tail - i))) & 0x3FU));
    }
    return tail + 1;
  }

  std::unique_ptr<Layer> inner_;
  Source::Buffer input_;
  std::size_t high_;
};

}  // namespace

Source::Source(const std::string& path) : name_(path == "-" ? "standard input" : path) {
  const int descriptor = path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) {
    throw InputError(
        fmt::format("{}: cannot open it: {}; check the path", name_, std::strerror(errno)));
  }
  auto stored = std::make_unique<Stored>(descriptor);
  stored_ = stored.get();
  layer_ = std::move(stored);
}

Source::Source(std::string name, ByteView bytes) : name_(std::move(name)) {
  auto stored = std::make_unique<Stored>(bytes);
  stored_ = stored.get();
  layer_ = std::move(stored);
}

Source::Source(std::string name, std::string_view text)
    : Source(std::move(name),
             ByteView(reinterpret_cast<const std::uint8_t*>(text.data()), text.size())) {}

Source::~Source() = default;

void Source::fill(std::size_t least) {
  if (ended_) {
    return;
  }
  try {
    ended_ = !top_up(buffer_, *layer_, least);
  } catch (const Error& error) {
    ended_ = true;
    fault_ = error.what();
  }
}

void Source::refill(std::size_t least) {
  if (!std::exchange(started_, true)) {
    fill(3);
    const Bytes& start = buffer_.bytes;
    gzip_ = buffer_.end >= 3 && start[0] == 0x1F && start[1] == 0x8B && start[2] == Z_DEFLATED;
    if (gzip_) {
      layer_ = std::make_unique<GzipLayer>(std::move(layer_), std::exchange(buffer_, {}));
    }
  }
  fill(least);
  if (!fault_.empty() && buffer_.begin == buffer_.end) {
    fail(fault_);
  }
}

void Source::skip_space() {
  for (std::string_view text = peek_text(); !text.empty(); text = peek_text()) {
    const std::size_t count = text.find_first_not_of(" \t\r\n");
    skip(std::min(count, text.size()));
    if (count != std::string_view::npos) {
      return;
    }
  }
}

void Source::decode_text() {
  if (std::exchange(text_, true)) {
    return;
  }
  const std::string_view start = peek_text(3);
  if (start.starts_with("\xEF\xBB\xBF")) {
    skip(3);
    return;
  }
  const bool marked = start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF");
  utf16_ = marked || (start.size() >= 2 && (start[0] == '\0') != (start[1] == '\0'));
  if (utf16_) {
    const bool little_endian = marked ? start[0] == '\xFF' : start[1] == '\0';
    buffer_.begin += marked ? 2 : 0;
    layer_ =
        std::make_unique<Utf16Layer>(std::move(layer_), std::exchange(buffer_, {}), little_endian);
    ended_ = false;
  }
}

void Source::fail_at(std::uint64_t offset, std::string_view cause) const {
  std::string_view of = gzip_ ? " after gunzip" : "";
  if (utf16_) {
    of = " of the text as UTF-8";
  }
  // What a reader finds wrong just before a broken stream ends is only the symptom.
  if (!fault_.empty()) {
    offset = offset_ + (buffer_.end - buffer_.begin);
    cause = fault_;
  }
  throw SourceError(fmt::format("{}: at byte {}{}: {}", name_, offset, of, cause), offset);
}

std::string Source::finish() {
  while (!at_end()) {
    skip(peek().size());
  }
  return to_hex(stored_->digest());
}

}  // namespace pqledger::blocks
