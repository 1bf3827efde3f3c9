#pragma once

#include "command.hpp"
#include "report/advice.hpp"

/// What a scheme must meet, for every command that gives advice.
namespace pqledger::cli {

[[nodiscard]] Options requirement_options();

/// Throws InputError, so call it before any long work.
[[nodiscard]] analysis::Requirements read_requirements(const Arguments& arguments);

}  // namespace pqledger::cli
