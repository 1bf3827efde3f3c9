#include "bitcoin/wire.hpp"

#include <algorithm>

namespace pqledger::blocks::bitcoin {
namespace {

constexpr std::size_t kOutpointBytes = 36;
constexpr std::uint64_t kMostSatoshis = 21'000'000ULL * 100'000'000;

bool is_null_outpoint(ByteView outpoint) {
  return outpoint.size() == kOutpointBytes && little_endian(outpoint.last(4)) == 0xFFFFFFFF &&
         std::ranges::all_of(outpoint.first(32), [](std::uint8_t byte) { return byte == 0; });
}

void parse_inputs(Cursor& cursor, std::size_t count, WireTransaction& transaction) {
  transaction.inputs.clear();
  for (std::size_t i = 0; i < count && cursor.ok(); ++i) {
    const ByteView outpoint = cursor.take(kOutpointBytes);
    transaction.spends_nothing = count == 1 && is_null_outpoint(outpoint);
    transaction.inputs.push_back({.script = cursor.prefixed()});
    cursor.take(4);
  }
}

void parse_outputs(Cursor& cursor, WireTransaction& transaction) {
  transaction.outputs.clear();
  const std::size_t count = cursor.compact_size();
  std::uint64_t total = 0;
  for (std::size_t i = 0; i < count && cursor.ok(); ++i) {
    const std::size_t start = cursor.position();
    const std::uint64_t value = cursor.number(8);
    if (value > kMostSatoshis - total) {
      cursor.refuse(start, "the outputs hold more than 21 million coins");
    }
    total += value;
    transaction.outputs.push_back({static_cast<std::int64_t>(value), cursor.prefixed()});
  }
}

void parse_witnesses(Cursor& cursor, WireTransaction& transaction) {
  for (Input& input : transaction.inputs) {
    input.witness_items = cursor.compact_size();
    const std::size_t start = cursor.position();
    for (std::size_t i = 0; i < input.witness_items && cursor.ok(); ++i) {
      cursor.prefixed();
    }
    input.witness = cursor.since(start);
  }
}

}  // namespace

void Cursor::refuse(std::size_t position, std::string_view cause) {
  if (!stopped_) {
    stopped_ = true;
    position_ = position;
    cause_ = cause;
  }
}

std::size_t Cursor::long_compact_size(std::size_t first) {
  const std::size_t start = position_ - 1;
  const std::size_t width = std::size_t{2} << (first - 0xFD);
  const std::uint64_t value = number(width);
  if (value > kMostBlockBytes) {
    refuse(start, "a count or length is more than a block can hold");
  } else if (compact_size_bytes(value) != 1 + width) {
    refuse(start, "a count or length is not in its shortest form");
  }
  return stopped_ ? 0 : value;
}

void parse_transaction(Cursor& cursor, WireTransaction& transaction) {
  const std::size_t start = cursor.position();
  cursor.take(4);
  std::size_t body = cursor.position();
  std::size_t inputs = cursor.compact_size();
  transaction.has_witness = inputs == 0;
  if (transaction.has_witness) {
    const bool flagged = cursor.number(1) == 1;
    body = cursor.position();
    inputs = flagged ? cursor.compact_size() : 0;
  }
  if (inputs == 0) {
    cursor.refuse(start + 4, "a transaction has no inputs");
  }
  parse_inputs(cursor, inputs, transaction);
  parse_outputs(cursor, transaction);
  transaction.body = cursor.since(body);
  if (transaction.has_witness) {
    parse_witnesses(cursor, transaction);
  }
  cursor.take(4);
  transaction.bytes = cursor.since(start);
}

bool starts_like_block(ByteView bytes) {
  Cursor cursor(bytes);
  cursor.take(kHeaderBytes);
  cursor.compact_size();
  cursor.take(4);
  std::uint64_t inputs = cursor.number(1);
  if (inputs == 0 && cursor.number(1) == 1) {
    inputs = cursor.number(1);
  }
  return inputs == 1 && is_null_outpoint(cursor.take(kOutpointBytes));
}

}  // namespace pqledger::blocks::bitcoin
