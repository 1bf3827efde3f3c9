#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "command.hpp"

namespace pqledger::cli {

/// What a shell offers in one place of a command line.
struct Candidates {
  enum class Paths : std::uint8_t { none, files, folders };

  std::vector<std::string> words;  ///< None needs quoting.
  Paths paths = Paths::none;
  bool is_list = false;  ///< Several words may be joined by commas.
};

[[nodiscard]] Candidates value_candidates(const Option& option);

/// For the words that follow no option.
[[nodiscard]] Candidates argument_candidates(const Command& command);

/// For what follows the `@` after a scheme.
[[nodiscard]] std::vector<std::string> provider_candidates();

}  // namespace pqledger::cli
