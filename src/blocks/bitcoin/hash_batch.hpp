#pragma once

#include <cstddef>
#include <initializer_list>
#include <vector>

#include "base/sha256.hpp"

namespace pqledger::blocks::bitcoin {

/// Bitcoin's double SHA-256 of many messages. Each round of SHA-256 waits for the one before, so
/// x86's SHA instructions hash two messages in little more than the time of one. OpenSSL has no
/// interface for that, and checking a block is most of the cost of reading it.
class HashBatch {
 public:
  /// Without `paired`, or without those instructions, OpenSSL does the work.
  explicit HashBatch(bool paired = true);

  [[nodiscard]] bool is_paired() const { return paired_; }

  /// One message: the parts, joined.
  void add(std::initializer_list<ByteView> parts);

  /// Replaces `digests` with those of the messages since the last call, in order.
  void finish(std::vector<Digest>& digests);

 private:
  void stage(std::initializer_list<ByteView> parts);
  void flush();

  bool paired_;
  Sha256 single_;
  Bytes staged_;                   ///< Padded messages, back to back, and spare room.
  std::vector<std::size_t> ends_;  ///< Of each of those.
  std::vector<Digest> digests_;
};

}  // namespace pqledger::blocks::bitcoin
