#pragma once

#include <string>
#include <vector>

#include "command.hpp"

/// The man page and the shells' completion, written from the command table so that they follow it.
namespace pqledger::cli {

inline constexpr std::string_view kPurpose =
    "What runs out first when a ledger moves to post-quantum signatures, and by how much";

/// Its `run` is null, since it needs the table that holds it: call print_manual.
[[nodiscard]] Command manual_command();

/// Throws InputError unless the arguments name one form.
void print_manual(const std::vector<Command>& commands, const Arguments& arguments);

/// What `manual` takes as its argument.
[[nodiscard]] std::vector<std::string> manual_forms();

[[nodiscard]] std::string man_page(const std::vector<Command>& commands);
[[nodiscard]] std::string bash_completion(const std::vector<Command>& commands);
[[nodiscard]] std::string zsh_completion(const std::vector<Command>& commands);

}  // namespace pqledger::cli
