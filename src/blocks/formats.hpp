#pragma once

#include <string_view>

#include "blocks/read.hpp"
#include "io/byte_source.hpp"

namespace pqledger::blocks {

/// One file on its way through a reader. Readers report bad input with `source.fail`.
struct Reading {
  ByteSource& source;
  const ReadOptions& options;
  const OnBlock& on_block;
  FileSummary& summary;

  /// Sets `chain` and `format`; "-gzip" is added to the format where that applies. Fails if the
  /// file has already shown another chain.
  void identify(std::string_view chain, std::string_view format) const;

  void deliver(const Block& block) const {
    on_block(block);
    summary.blocks += block.is_new_block ? 1 : 0;
  }
};

/// Each reads to the end of a decoded text. For JSON the next byte is `{` or `[`; CSV is any text
/// that is neither JSON nor hex, from its first line that is not blank.
void read_json(Reading& reading);
void read_csv(Reading& reading);

}  // namespace pqledger::blocks
