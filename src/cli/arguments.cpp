#include <algorithm>
#include <charconv>

#include <fmt/core.h>

#include "command.hpp"

namespace pqledger::cli {

Options operator+(Options first, const Options& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Options options_named(Options options, const std::vector<std::string>& names) {
  std::erase_if(options,
                [&](const Option& option) { return std::ranges::count(names, option.name) == 0; });
  return options;
}

std::string Arguments::text_or(const std::string& name, const std::string& fallback) const {
  return has(name) ? values_.at(name).front() : fallback;
}

std::vector<std::string> Arguments::all(const std::string& name) const {
  return has(name) ? values_.at(name) : std::vector<std::string>{};
}

std::optional<std::int64_t> Arguments::integer(const std::string& name, std::int64_t least,
                                               std::int64_t most) const {
  return parsed(name, [&](const std::string& text) {
    std::int64_t value = 0;
    const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (failure != std::errc{} || end != text.data() + text.size() || value < least ||
        value > most) {
      throw InputError(fmt::format("'{}' must be a whole number from {} to {}", text, least, most));
    }
    return value;
  });
}

void Arguments::refuse(const Options& options, std::string_view reason) const {
  for (const Option& option : options) {
    if (has(option.name)) {
      throw InputError(
          fmt::format("{} would have no effect, as {}; leave it out", option.name, reason));
    }
  }
}

}  // namespace pqledger::cli
