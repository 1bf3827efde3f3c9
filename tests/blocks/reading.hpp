#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <zlib.h>

#include "blocks/read.hpp"
#include "support/bitcoin.hpp"

namespace pqledger::blocks {

namespace made = pqledger::testing::bitcoin;

/// All that a read gave. The kinds of Bitcoin's transactions are literals, so they outlive it.
struct Outcome {
  FileSummary summary;
  std::vector<Block> blocks;

  [[nodiscard]] bool has(const std::string& name) const {
    return summary.counts.find(name) != nullptr;
  }
  [[nodiscard]] std::int64_t number(const std::string& name) const {
    return has(name) ? std::get<std::int64_t>(*summary.counts.find(name)) : -1;
  }
  [[nodiscard]] std::string text(const std::string& name) const {
    return has(name) ? std::get<std::string>(*summary.counts.find(name)) : "";
  }
};

inline Outcome outcome_of(const std::string& bytes, const ReadOptions& options = {}) {
  Outcome outcome;
  outcome.summary = read_memory("input", made::view(bytes), options,
                                [&](const Block& block) { outcome.blocks.push_back(block); });
  return outcome;
}

inline Outcome outcome_of_file(const std::string& path, const ReadOptions& options = {}) {
  Outcome outcome;
  outcome.summary =
      read_file(path, options, [&](const Block& block) { outcome.blocks.push_back(block); });
  return outcome;
}

inline std::string as_gzip(std::string bytes) {
  std::string packed(bytes.size() + 1000, '\0');
  z_stream stream{};
  deflateInit2(&stream, 1, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY);
  stream.next_in = reinterpret_cast<Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

/// Of ASCII, without a mark.
inline std::string as_utf16(const std::string& text, bool little_endian = true) {
  std::string wide;
  for (const char c : text) {
    wide += little_endian ? std::string{c, '\0'} : std::string{'\0', c};
  }
  return wide;
}

}  // namespace pqledger::blocks
