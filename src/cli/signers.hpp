#pragma once

#include <memory>
#include <string>
#include <vector>

#include "command.hpp"
#include "pqledger/signer.hpp"

namespace pqledger::cli {

using Signers = std::vector<std::shared_ptr<const Signer>>;

/// Opens what `--schemes` asks for, or else `fallback`. A member of a family or group that nothing
/// here implements is left out, with a warning. Throws InputError if none is left.
[[nodiscard]] Signers open_signers(const Arguments& arguments, const char* fallback,
                                   std::vector<std::string>& warnings);

}  // namespace pqledger::cli
