#include <algorithm>
#include <array>
#include <iterator>
#include <limits>
#include <utility>

#include <fmt/core.h>

#include "base/hex.hpp"
#include "bitcoin/block.hpp"
#include "bitcoin/files.hpp"
#include "json_stream.hpp"

namespace pqledger::blocks {
namespace bitcoin {
namespace {

constexpr std::uint8_t kSeparator = 16;
constexpr std::uint8_t kNoDigit = 17;

constexpr auto kDigitValues = [] {
  std::array<std::uint8_t, 256> values{};
  values.fill(kNoDigit);
  for (std::uint8_t i = 0; i < 16; ++i) {
    values[static_cast<std::uint8_t>("0123456789abcdef"[i])] = i;
    values[static_cast<std::uint8_t>("0123456789ABCDEF"[i])] = i;
  }
  // The last three are a byte-order mark, which joining files leaves within.
  for (const char c : std::string_view(" \t\r\n\"'\xEF\xBB\xBF")) {
    values[static_cast<std::uint8_t>(c)] = kSeparator;
  }
  return values;
}();

std::uint8_t digit_value(char c) { return kDigitValues[static_cast<std::uint8_t>(c)]; }

bool has_hex_prefix(std::string_view text) {
  return text.starts_with("0x") || text.starts_with("0X");
}

/// Hex digits as bytes. Space and quotes may stand anywhere, and "0x" after them.
class HexWindow final : public Window {
 public:
  using Window::Window;

  ByteView peek(std::size_t least) override {
    if (bytes_.size() - begin_ < least) {
      drop_used();
      const std::size_t before = bytes_.size();
      while (bytes_.size() < least && decode_more()) {
      }
      // A fault waits until the bytes before it are used, since they may end a sound block.
      if (bytes_.size() == before) {
        check_end();
      }
    }
    return ByteView(bytes_).subspan(begin_);
  }

  void skip(std::size_t count) override { begin_ += count; }

  [[nodiscard]] std::uint64_t offset_of(std::size_t ahead) const override {
    const std::uint64_t digit = 2 * (dropped_ + begin_ + ahead);
    const auto after = std::ranges::upper_bound(runs_, digit, {}, &Run::digit);
    if (after == runs_.begin()) {
      return source().offset();
    }
    return std::prev(after)->offset + digit - std::prev(after)->digit;
  }

 private:
  /// Where unbroken digits start. One is kept in 32 digits at most, which bounds their memory.
  struct Run {
    std::uint64_t digit = 0;
    std::uint64_t offset = 0;
  };

  void drop_used() {
    dropped_ += begin_;
    bytes_.erase(bytes_.begin(), bytes_.begin() + static_cast<std::ptrdiff_t>(begin_));
    begin_ = 0;
    const auto after = std::ranges::upper_bound(runs_, 2 * dropped_, {}, &Run::digit);
    if (after != runs_.begin()) {
      runs_.erase(runs_.begin(), std::prev(after));
    }
  }

  /// False at the end, or at a character that has no place here.
  bool decode_more() {
    const std::string_view text = source().peek_text(2);
    if (text.empty() || digit_value(text[0]) == kNoDigit) {
      return false;
    }
    if (digit_value(text[0]) == kSeparator || (after_separator_ && has_hex_prefix(text))) {
      after_separator_ = true;
      source().skip(text[0] == '0' ? 2 : 1);
      return true;
    }
    if (std::exchange(after_separator_, false) &&
        (runs_.empty() || digits_ >= runs_.back().digit + 32)) {
      runs_.push_back({digits_, source().offset()});
    }
    std::size_t used = 0;
    for (; used < text.size() && digit_value(text[used]) < kSeparator; ++used) {
      pending_ = static_cast<std::uint8_t>(pending_ * 16 + digit_value(text[used]));
      if (++digits_ % 2 == 0) {
        bytes_.push_back(pending_);
      }
    }
    source().skip(used);
    return true;
  }

  void check_end() const {
    if (!source().at_end()) {
      source().fail("this character is no hex digit; save the block's hex alone");
    }
    if (digits_ % 2 != 0) {
      source().fail("the hex is cut off: it has an odd number of digits; fetch or copy it again");
    }
  }

  Bytes bytes_;
  std::size_t begin_ = 0;
  std::uint64_t dropped_ = 0;
  std::uint64_t digits_ = 0;
  std::uint8_t pending_ = 0;
  bool after_separator_ = true;
  std::vector<Run> runs_;
};

Bytes hex_member(JsonValue value) {
  const std::string_view text = value.text();
  if (text.size() % 2 != 0 ||
      std::ranges::any_of(text, [](char c) { return digit_value(c) >= kSeparator; })) {
    value.fail("is not whole bytes in hex; fetch the block again");
  }
  return from_hex(text);
}

/// Core prints hashes and `bits` backwards.
void append_printed(Bytes& header, JsonValue value, std::size_t size) {
  const Bytes bytes = hex_member(value);
  if (bytes.size() != size) {
    value.fail(fmt::format("needs {} hex digits; fetch the block again", 2 * size));
  }
  header.insert(header.end(), bytes.rbegin(), bytes.rend());
}

void append_word(Bytes& header, JsonValue value) {
  const std::int64_t word = value.whole(std::numeric_limits<std::uint32_t>::max());
  for (int shift = 0; shift < 32; shift += 8) {
    header.push_back(static_cast<std::uint8_t>(word >> shift));
  }
}

Bytes header_of(JsonValue members) {
  Bytes header;
  // `version` is signed, and so negative in some test networks' blocks.
  if (const auto version = members.find("versionHex")) {
    append_printed(header, *version, 4);
  } else {
    append_word(header, members.at("version"));
  }
  if (const auto previous = members.find("previousblockhash")) {
    append_printed(header, *previous, 32);
  } else {
    header.insert(header.end(), 32, 0);
  }
  append_printed(header, members.at("merkleroot"), 32);
  append_word(header, members.at("time"));
  append_printed(header, members.at("bits"), 4);
  append_word(header, members.at("nonce"));
  return header;
}

/// Takes each transaction from its `hex`, so every format is counted and checked by the same code.
class GetblockReader final : public JsonBlocks {
 public:
  explicit GetblockReader(Reading& reading) : reading_(reading) {}

  void transaction(JsonValue element) override {
    reading_.identify("bitcoin", "getblock-json");
    if (element.is_text()) {
      throw JsonFault(
          "it is only an id, as getblock gives at verbosity 1; run `getblock HASH 2`, or 0 for "
          "hex");
    }
    const JsonValue hex = element.at("hex");
    const Bytes bytes = hex_member(hex);
    if (bytes.size() > kMostBlockBytes - builder_.transaction_bytes()) {
      throw JsonFault("it takes the block past the 4 MB that Bitcoin allows");
    }
    Cursor cursor(bytes);
    parse_transaction(cursor, wire_);
    if (cursor.ok() && cursor.position() < bytes.size()) {
      cursor.refuse(cursor.position(), "more follows the transaction");
    }
    if (!cursor.ok()) {
      hex.fail(fmt::format("is damaged at digit {}: {}; fetch the block again",
                           2 * cursor.position(),
                           cursor.cause().empty() ? "it is cut off" : cursor.cause()));
    }
    builder_.add(wire_);
  }

  void block(JsonValue members, std::uint64_t /*offset*/) override {
    if (const auto fault = builder_.seal(header_of(members))) {
      throw JsonFault(*fault);
    }
    if (const auto hash = members.find("hash");
        hash && to_hex(hex_member(*hash)) != hash_text(builder_.hash())) {
      hash->fail("does not match the header's fields; the block is damaged, so fetch it again");
    }
    std::optional<std::int64_t> height;
    if (const auto given = members.find("height")) {
      height = given->whole(std::numeric_limits<std::int32_t>::max());
    }
    builder_.deliver(reading_, height);
  }

  void hex_block(std::string_view digits) override {
    reading_.identify("bitcoin", "hex");
    if (builder_.transaction_bytes() > 0) {
      throw JsonFault("a result stands within another block");
    }
    ByteSource source("in its result", digits);
    try {
      HexWindow window(source);
      builder_.read(window);
      if (!window.peek(1).empty()) {
        source.fail_at(window.offset_of(0), "more follows the block; fetch it again");
      }
    } catch (const SourceError& error) {
      throw JsonFault(error.what());
    }
    builder_.deliver(reading_);
  }

  void finish() override { builder_.count(reading_.summary.counts); }

 private:
  Reading& reading_;
  BlockBuilder builder_;
  WireTransaction wire_;
};

}  // namespace

bool starts_like_hex(std::string_view start) {
  // More than a CSV row's leading hash can have.
  constexpr std::size_t kEnoughDigits = 80;
  start.remove_prefix(start.starts_with('"') || start.starts_with('\'') ? 1 : 0);
  start.remove_prefix(has_hex_prefix(start) ? 2 : 0);
  std::size_t digits = 0;
  for (const char c : start) {
    if (digit_value(c) == kNoDigit) {
      return digits >= kEnoughDigits;
    }
    digits += digit_value(c) < kSeparator ? 1U : 0U;
  }
  return digits > 0;
}

void read_hex(Reading& reading) {
  reading.identify("bitcoin", "hex");
  HexWindow window(reading.source);
  BlockBuilder builder;
  do {
    builder.read(window);
    builder.deliver(reading);
  } while (!window.peek(1).empty());
  builder.count(reading.summary.counts);
}

}  // namespace bitcoin

std::unique_ptr<JsonBlocks> bitcoin_json_reader(Reading& reading) {
  return std::make_unique<bitcoin::GetblockReader>(reading);
}

}  // namespace pqledger::blocks
