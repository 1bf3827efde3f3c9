#include <algorithm>
#include <array>
#include <cstring>

#include <fmt/core.h>

#include "bitcoin/block.hpp"
#include "bitcoin/files.hpp"

namespace pqledger::blocks::bitcoin {
namespace {

/// Magic and length.
constexpr std::size_t kFrameBytes = 8;

/// As little-endian numbers: mainnet, testnet3, testnet4, signet and regtest.
constexpr std::array<std::uint64_t, 5> kMagics{0xD9B4BEF9, 0x0709110B, 0x283F161C, 0x40CF030A,
                                               0xDAB5BFFA};

/// The key repeats from the start of the file, and `bytes` lie at `offset`.
void unmask(ByteView bytes, std::uint64_t offset, XorKey key, Bytes& out) {
  std::ranges::rotate(key, key.begin() + static_cast<std::ptrdiff_t>(offset % key.size()));
  std::uint64_t mask = 0;
  std::memcpy(&mask, key.data(), sizeof mask);
  out.resize(bytes.size());
  std::uint8_t* const plain = out.data();
  std::size_t i = 0;
  for (; i + sizeof mask <= bytes.size(); i += sizeof mask) {
    std::uint64_t word = 0;
    std::memcpy(&word, &bytes[i], sizeof word);
    word ^= mask;
    std::memcpy(plain + i, &word, sizeof word);
  }
  for (; i < bytes.size(); ++i) {
    plain[i] = bytes[i] ^ key[i % key.size()];
  }
}

class RawWindow final : public Window {
 public:
  using Window::Window;
  ByteView peek(std::size_t least) override { return source().peek(least); }
  void skip(std::size_t count) override { source().skip(count); }
  [[nodiscard]] std::uint64_t offset_of(std::size_t ahead) const override {
    return source().offset() + ahead;
  }
};

/// One unmasked record, whose bytes come next in the source.
class RecordWindow final : public Window {
 public:
  RecordWindow(ByteSource& source, ByteView record) : Window(source), rest_(record) {}
  ByteView peek(std::size_t /*least*/) override { return rest_; }
  void skip(std::size_t count) override {
    rest_ = rest_.subspan(count);
    source().skip(count);
  }
  [[nodiscard]] std::uint64_t offset_of(std::size_t ahead) const override {
    return source().offset() + ahead;
  }

 private:
  ByteView rest_;
};

class BlkFile {
 public:
  BlkFile(ByteSource& source, const XorKey& key) : source_(source), key_(key) {
    magic_ = little_endian(plain(4));
  }

  /// Passes over zeros up to the next record or the end, and says how many. Core masks only what
  /// it writes, so preallocated space is zero as stored; a tool that masks a whole file masks that
  /// too.
  std::int64_t skip_padding() {
    for (std::int64_t count = 0;; ++count) {
      const ByteView stored = source_.peek(4);
      if (stored.empty()) {
        return count;
      }
      const std::uint8_t mask = key_[source_.offset() % key_.size()];
      const bool starts_magic = (stored[0] ^ mask) == (magic_ & 0xFFU);
      const bool is_zero = stored[0] == 0 || stored[0] == mask;
      if (starts_magic && (little_endian(plain(4)) == magic_ || (!is_zero && stored.size() < 4))) {
        return count;
      }
      if (!is_zero) {
        source_.fail(
            "neither a block's magic nor padding is here; the file is damaged, so copy it "
            "again");
      }
      source_.skip(1);
    }
  }

  void read_record(BlockBuilder& builder) {
    const std::uint64_t start = source_.offset();
    const std::uint64_t length = little_endian(whole(kFrameBytes, start).last(4));
    if (length <= kHeaderBytes || length > kMostBlockBytes) {
      source_.fail_at(start + 4, fmt::format("no Bitcoin block has {} bytes; the file is damaged, "
                                             "or its XOR key is wrong",
                                             length));
    }
    source_.skip(kFrameBytes);
    RecordWindow window(source_, whole(length, start));
    builder.read(window);
    if (const std::size_t left = window.peek(1).size(); left > 0) {
      source_.fail_at(start + 4, fmt::format("the record's length is {}, but its block has {} "
                                             "bytes; the file is damaged, so copy it again",
                                             length, length - left));
    }
  }

 private:
  /// The next `count` bytes or fewer, unmasked. Valid until the source's next peek.
  ByteView plain(std::size_t count) {
    ByteView stored = source_.peek(count);
    stored = stored.first(std::min(count, stored.size()));
    if (key_ == XorKey{}) {
      return stored;
    }
    unmask(stored, source_.offset(), key_, plain_);
    return plain_;
  }

  ByteView whole(std::size_t count, std::uint64_t record) {
    const ByteView bytes = plain(count);
    if (bytes.size() < count) {
      source_.fail_at(source_.offset() + bytes.size(),
                      fmt::format("the file is cut off in the block that starts at byte {}; copy "
                                  "it again, with the node stopped",
                                  record));
    }
    return bytes;
  }

  ByteSource& source_;
  XorKey key_;
  std::uint64_t magic_ = 0;
  Bytes plain_;
};

}  // namespace

bool starts_like_blk(ByteView start, const XorKey& key) {
  Bytes bytes;
  unmask(start.first(std::min(start.size(), kTellingBytes)), 0, key, bytes);
  Cursor cursor(bytes);
  const std::uint64_t magic = cursor.number(4);
  if (std::ranges::find(kMagics, magic) != kMagics.end()) {
    return true;
  }
  const std::uint64_t length = cursor.number(4);
  return magic != 0 && length > kHeaderBytes && length <= kMostBlockBytes &&
         starts_like_block(ByteView(bytes).subspan(kFrameBytes));
}

std::optional<XorKey> apparent_key(ByteView start) {
  // However long its count and marker, the first coinbase has zeros here.
  constexpr std::size_t kNullOutpoint = 104;
  XorKey key{};
  if (start.size() < kNullOutpoint + key.size()) {
    return std::nullopt;
  }
  std::ranges::copy(start.subspan(kNullOutpoint, key.size()), key.begin());
  return starts_like_blk(start, key) ? std::optional(key) : std::nullopt;
}

void read_raw(Reading& reading) {
  reading.identify("bitcoin", "raw");
  RawWindow window(reading.source);
  BlockBuilder builder;
  while (!reading.source.at_end()) {
    builder.read(window);
    builder.deliver(reading);
  }
  builder.count(reading.summary.counts);
}

void read_blk(Reading& reading, const XorKey& key) {
  reading.identify("bitcoin", "blk");
  BlkFile file(reading.source, key);
  BlockBuilder builder;
  std::int64_t padding = 0;
  while (!reading.source.at_end()) {
    file.read_record(builder);
    builder.deliver(reading);
    padding = file.skip_padding();
  }
  builder.count(reading.summary.counts);
  reading.summary.counts.set("trailing_bytes", padding);
}

}  // namespace pqledger::blocks::bitcoin
