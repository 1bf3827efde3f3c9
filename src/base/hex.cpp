#include "base/hex.hpp"

#include <charconv>

#include <fmt/format.h>

#include "pqledger/error.hpp"

namespace pqledger {

std::string to_hex(ByteView bytes) { return fmt::format("{:02x}", fmt::join(bytes, "")); }

Bytes from_hex(std::string_view text) {
  if (text.size() % 2 != 0) {
    throw InputError("hexadecimal text has an odd number of digits");
  }
  Bytes bytes(text.size() / 2);
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    const char* pair = text.data() + 2 * i;
    if (std::from_chars(pair, pair + 2, bytes[i], 16).ptr != pair + 2) {
      throw InputError("byte " + std::to_string(i + 1) + " is not two hexadecimal digits");
    }
  }
  return bytes;
}

}  // namespace pqledger
