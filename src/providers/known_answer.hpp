#pragma once

#include <string>

#include "io/fields.hpp"
#include "pqledger/signer.hpp"

namespace pqledger::providers {

struct Outcome {
  enum class Kind { passed, failed, skipped };
  Kind kind = Kind::passed;
  std::string cause;
};

/// Runs one record. Throws InputError if it lacks a field or has one of the wrong type.
[[nodiscard]] Outcome run_known_answer(const Signer& signer, const Fields& record);

}  // namespace pqledger::providers
