#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "pqledger/bytes.hpp"

struct SHA256state_st;  // NOLINT(readability-identifier-naming): OpenSSL's name.

namespace pqledger {

using Digest = std::array<std::uint8_t, 32>;

/// OpenSSL's, as a node would use. It shares no code with the built-in schemes.
[[nodiscard]] Digest sha256(ByteView message);

/// One SHA-256 state, used again and again.
class Sha256 {
 public:
  Sha256();
  ~Sha256();

  Sha256& add(ByteView bytes);
  /// Ends the message and starts the next.
  Digest finish();
  /// Bitcoin's hash: that of finish().
  Digest finish_twice() { return add(finish()).finish(); }

 private:
  std::unique_ptr<SHA256state_st> state_;
};

}  // namespace pqledger
