#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "pqledger/bytes.hpp"

/// Bitcoin's serialization (BIP 144), as views into the caller's bytes.
namespace pqledger::blocks::bitcoin {

inline constexpr std::size_t kHeaderBytes = 80;
/// BIP 141: no byte weighs less than 1.
inline constexpr std::size_t kMostBlockBytes = 4'000'000;

/// The bytes that a count or length takes on the wire.
[[nodiscard]] constexpr std::size_t compact_size_bytes(std::size_t value) {
  if (value < 0xFD) {
    return 1;
  }
  return value <= 0xFFFF ? 3 : 5;
}

/// Of at most eight bytes.
[[nodiscard]] inline std::uint64_t little_endian(ByteView bytes) {
  std::uint64_t value = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    value |= std::uint64_t{bytes[i]} << (8 * i);
  }
  return value;
}

/// Reads fields in order. After the first that is cut off or wrong, all are empty or zero.
class Cursor {
 public:
  explicit Cursor(ByteView bytes) : bytes_(bytes) {}

  ByteView take(std::size_t count) {
    if (stopped_ || count > bytes_.size() - position_) {
      stopped_ = true;
      return {};
    }
    position_ += count;
    return bytes_.subspan(position_ - count, count);
  }

  std::uint64_t number(std::size_t width) {
    const ByteView bytes = take(width);
    return stopped_ ? 0 : little_endian(bytes.first(width));  // A constant width unrolls.
  }

  /// A count or length, at most kMostBlockBytes.
  std::size_t compact_size() {
    const std::size_t first = number(1);
    return first < 0xFD ? first : long_compact_size(first);
  }

  ByteView prefixed() { return take(compact_size()); }

  /// Stops at `position`, unless it has stopped already. `cause` is a literal.
  void refuse(std::size_t position, std::string_view cause);

  [[nodiscard]] bool ok() const { return !stopped_; }
  /// Why it stopped; empty if only for want of bytes.
  [[nodiscard]] std::string_view cause() const { return cause_; }
  [[nodiscard]] std::size_t position() const { return position_; }
  [[nodiscard]] ByteView since(std::size_t start) const {
    return stopped_ ? ByteView() : bytes_.subspan(start, position_ - start);
  }

 private:
  std::size_t long_compact_size(std::size_t first);

  ByteView bytes_;
  std::size_t position_ = 0;
  bool stopped_ = false;
  std::string_view cause_;
};

struct Input {
  ByteView script;
  std::size_t witness_items = 0;
  ByteView witness;  ///< The items with their lengths, after the count.
};

struct Output {
  std::int64_t value = 0;
  ByteView script;
};

struct WireTransaction {
  ByteView bytes;
  ByteView body;  ///< Inputs and outputs: with version and lock time, what the txid covers.
  bool has_witness = false;
  bool spends_nothing = false;  ///< Its one input has the null outpoint, as a coinbase's does.
  std::vector<Input> inputs;
  std::vector<Output> outputs;

  [[nodiscard]] std::size_t stripped_size() const { return body.size() + 8; }
};

/// Fills `transaction`, which means nothing unless the cursor is still ok.
void parse_transaction(Cursor& cursor, WireTransaction& transaction);

/// Whether a header, a count and the start of a coinbase come first. 128 bytes suffice to tell.
[[nodiscard]] bool starts_like_block(ByteView bytes);

}  // namespace pqledger::blocks::bitcoin
