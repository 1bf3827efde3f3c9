#include "pqledger/costs.hpp"

#include <array>
#include <vector>

#include "base/names.hpp"
#include "base/text.hpp"

namespace pqledger {
namespace {

constexpr auto kOperations = std::to_array<std::string_view>(
    {"keygen", "sign", "verify", "verify-prepared", "verify-batch"});

}  // namespace

std::string Scheme::caution() const {
  std::vector<std::string> words;
  for (const char* word : {"withdrawn", "attacked"}) {
    if (status.find(word) != std::string::npos) {
      words.emplace_back(word);
    }
  }
  return join(words, ", ");
}

std::string to_string(Operation operation) {
  return std::string(kOperations.at(static_cast<std::size_t>(operation)));
}

Operation parse_operation(std::string_view name) {
  return static_cast<Operation>(choose("operation", name, kOperations));
}

std::string to_string(Basis basis) {
  constexpr std::array kNames{"sizes only", "measured", "published", "imported"};
  return kNames.at(static_cast<std::size_t>(basis));
}

std::optional<Timing> Costs::timing(Operation operation) const {
  const auto found = timings.find(operation);
  return found == timings.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace pqledger
