#include "io/byte_source.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <utility>

#include <fcntl.h>
#include <fmt/core.h>
#include <unicode/ucnv.h>
#include <unistd.h>
#include <zlib.h>

#include "base/hex.hpp"
#include "base/sha256.hpp"

namespace pqledger {

/// One step of decoding.
class ByteSource::Layer {
 public:
  Layer() = default;
  Layer(const Layer&) = delete;
  Layer& operator=(const Layer&) = delete;
  virtual ~Layer() = default;

  /// How many bytes it put in `out`; zero only at the end.
  /// Throws Error with the bare cause.
  virtual std::size_t read(MutableBytes out) = 0;
};

class ByteSource::Stored final : public Layer {
 public:
  Stored(int descriptor, Hashing hashing) : descriptor_(descriptor), hashing_(hashing) {}
  explicit Stored(ByteView memory) : memory_(memory) {}
  ~Stored() override {
    if (descriptor_ >= 0) {
      close(descriptor_);
    }
  }

  std::size_t read(MutableBytes out) override {
    const std::size_t count = descriptor_ >= 0 ? read_file(out) : read_memory(out);
    if (hashing_ == Hashing::on) {
      hash_.add(out.first(count));
    }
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
  Hashing hashing_ = Hashing::on;
  Sha256 hash_;
};

namespace {

constexpr std::size_t kReadBytes = 1U << 16U;

/// Reads from `layer` until `least` bytes wait in `buffer`. False if the layer ends first.
bool top_up(ByteSource::Buffer& buffer, ByteSource::Layer& layer, std::size_t least) {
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

class GzipLayer final : public ByteSource::Layer {
 public:
  GzipLayer(std::unique_ptr<Layer> inner, ByteSource::Buffer input)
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
    // Blocks, run files and vectors shrink by less than 20 times. Bitcoin Core pads its newest
    // block file with up to 16 MiB of zeros, which must pass.
    if (unpacked_ > 20'000'000 && unpacked_ / 100 > packed_) {
      throw Error(
          "the gzip data expands more than the 100 times allowed; if that is right, unpack it "
          "first");
    }
    return out.size() - stream_.avail_out;
  }

 private:
  std::unique_ptr<Layer> inner_;
  ByteSource::Buffer input_;
  z_stream stream_{};
  int status_ = Z_OK;
  std::uint64_t packed_ = 0;
  std::uint64_t unpacked_ = 0;
};

/// To UTF-8. What is no character becomes U+FFFD.
class UnicodeLayer final : public ByteSource::Layer {
 public:
  UnicodeLayer(std::unique_ptr<Layer> inner, ByteSource::Buffer input, const char* encoding)
      : inner_(std::move(inner)),
        input_(std::move(input)),
        from_(ucnv_open(encoding, &status_)),
        to_(ucnv_open("UTF-8", &status_)) {}

  std::size_t read(MutableBytes out) override {
    char* const start = reinterpret_cast<char*>(out.data());
    char* target = start;
    for (bool last = false; target == start && !last;) {
      last = !top_up(input_, *inner_, 1);
      const auto* const stored = reinterpret_cast<const char*>(input_.bytes.data());
      const char* next = stored + input_.begin;
      ucnv_convertEx(to_.getAlias(), from_.getAlias(), &target, start + out.size(), &next,
                     stored + input_.end, pivot_.data(), &pivot_begin_, &pivot_end_,
                     pivot_.data() + pivot_.size(), 0, static_cast<UBool>(last), &status_);
      input_.begin = static_cast<std::size_t>(next - stored);
      if (status_ > U_ZERO_ERROR &&
          std::exchange(status_, U_ZERO_ERROR) != U_BUFFER_OVERFLOW_ERROR) {
        throw Error("its text cannot be decoded; save it as UTF-8");
      }
    }
    return static_cast<std::size_t>(target - start);
  }

 private:
  std::unique_ptr<Layer> inner_;
  ByteSource::Buffer input_;
  UErrorCode status_ = U_ZERO_ERROR;
  icu::LocalUConverterPointer from_;
  icu::LocalUConverterPointer to_;
  std::array<UChar, 1024> pivot_{};
  UChar* pivot_begin_ = pivot_.data();
  UChar* pivot_end_ = pivot_.data();
};

}  // namespace

ByteSource::ByteSource(const std::string& path, Hashing hashing)
    : name_(path == "-" ? "standard input" : path) {
  const int descriptor = path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) {
    throw InputError(
        fmt::format("{}: cannot open it: {}; check the path", name_, std::strerror(errno)));
  }
  auto stored = std::make_unique<Stored>(descriptor, hashing);
  stored_ = stored.get();
  layer_ = std::move(stored);
}

ByteSource::ByteSource(std::string name, ByteView bytes) : name_(std::move(name)) {
  auto stored = std::make_unique<Stored>(bytes);
  stored_ = stored.get();
  layer_ = std::move(stored);
}

ByteSource::ByteSource(std::string name, std::string_view text)
    : ByteSource(std::move(name),
                 ByteView(reinterpret_cast<const std::uint8_t*>(text.data()), text.size())) {}

ByteSource::ByteSource(ByteSource&&) noexcept = default;
ByteSource& ByteSource::operator=(ByteSource&&) noexcept = default;
ByteSource::~ByteSource() = default;

void ByteSource::fill(std::size_t least) {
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

void ByteSource::refill(std::size_t least) {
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

void ByteSource::skip_space() {
  for (std::string_view text = peek_text(); !text.empty(); text = peek_text()) {
    const std::size_t count = text.find_first_not_of(" \t\r\n");
    skip(std::min(count, text.size()));
    if (count != std::string_view::npos) {
      return;
    }
  }
}

void ByteSource::decode_text() {
  if (std::exchange(text_, true)) {
    return;
  }
  constexpr std::size_t kLongestMark = 5;
  const std::string_view start = peek_text(kLongestMark).substr(0, kLongestMark);
  std::int32_t mark = 0;
  UErrorCode status = U_ZERO_ERROR;
  const char* encoding = ucnv_detectUnicodeSignature(
      start.data(), static_cast<std::int32_t>(start.size()), &mark, &status);
  converted_ = encoding != nullptr && std::string_view(encoding) != "UTF-8";
  if (converted_) {
    buffer_.begin += static_cast<std::size_t>(mark);
    layer_ =
        std::make_unique<UnicodeLayer>(std::move(layer_), std::exchange(buffer_, {}), encoding);
    ended_ = false;
  } else {
    skip(static_cast<std::size_t>(mark));
  }
}

ByteSource::Line ByteSource::read_line(std::size_t most_bytes) {
  Line line;
  while (!line.ended && line.text.size() <= most_bytes && !at_end()) {
    const std::string_view text = peek_text();
    const auto* end = std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; });
    line.text.append(text.begin(), end);
    skip(static_cast<std::size_t>(end - text.begin()));
    line.ended = end != text.end();
    if (line.ended) {
      const bool pair = *end == '\r' && peek_text(2).starts_with("\r\n");
      skip(pair ? 2 : 1);
    }
  }
  return line;
}

void ByteSource::fail_at(std::uint64_t offset, std::string_view cause) const {
  std::string_view of = gzip_ ? " after gunzip" : "";
  if (converted_) {
    of = " of the text as UTF-8";
  }
  // What a reader finds wrong just before a broken stream ends is only the symptom.
  if (!fault_.empty()) {
    offset = offset_ + (buffer_.end - buffer_.begin);
    cause = fault_;
  }
  throw SourceError(fmt::format("{}: at byte {}{}: {}", name_, offset, of, cause), offset);
}

std::string ByteSource::finish() {
  while (!at_end()) {
    skip(peek().size());
  }
  return to_hex(stored_->digest());
}

}  // namespace pqledger
