#pragma once

#include <optional>
#include <span>

#include "chain/block.hpp"
#include "chain/node.hpp"

namespace pqledger::chain {

struct SignatureJob {
  ByteView message;
  ByteView signature;
  ByteView key;                            ///< Unused where keys are recovered.
  Address sender{};                        ///< What a recovered key must hash to.
  const VerifyingKey* prepared = nullptr;  ///< In place of `key`, if the rules prepare keys.
  std::optional<Fault> fault;
};

/// The one place where signatures are checked. It sets the fault of each job that fails, unless
/// it has one already.
void check_signatures(const Rules& rules, std::span<SignatureJob> jobs);

}  // namespace pqledger::chain
