#include "manual.hpp"

#include <array>

#include "base/names.hpp"
#include "console.hpp"

namespace pqledger::cli {
namespace {

constexpr auto kManualForms = std::to_array<std::string_view>({"man", "bash", "zsh"});
constexpr std::array kManualWriters{man_page, bash_completion, zsh_completion};

}  // namespace

Command manual_command() {
  return {.name = "manual",
          .summary = "Print the man page, or the completion script for bash or zsh",
          .example = "pqledger manual man | man -l -",
          .files = Option{"FORM", "", "man, bash or zsh"},
          .run = nullptr,
          .needs_files = false};
}

std::vector<std::string> manual_forms() { return {kManualForms.begin(), kManualForms.end()}; }

void print_manual(const std::vector<Command>& commands, const Arguments& arguments) {
  if (arguments.files().size() != 1) {
    throw InputError("name one of man, bash and zsh, as in `pqledger manual bash`");
  }
  print_text(kManualWriters.at(choose("form", arguments.files().front(), kManualForms))(commands));
}

}  // namespace pqledger::cli
