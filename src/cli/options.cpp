#include "options.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include <fmt/core.h>

#include "base/names.hpp"
#include "base/text.hpp"
#include "catalogue/baseline.hpp"
#include "providers/plugin.hpp"

namespace pqledger::cli {
namespace {

using catalogue::Catalogue;

Options threads_option() {
  return {{"--threads", "N",
           "That analyse a run or simulate (default: all cores); no effect where\nneither is done. "
           "Above 1, a "
           "measurement also times\nverification on that many at once"}};
}

Options baseline_option() {
  return {{"--baseline", "NAME",
           "What ratios refer to (default: ECDSA-secp256k1, or the ledger's\nown); level-matched "
           "sets times against P-256, P-384 or P-521"}};
}

}  // namespace

std::pair<std::string, std::string> name_and_value(const std::string& text, const char* example) {
  const std::size_t equals = text.find('=');
  if (equals == std::string::npos || trim(text.substr(equals + 1)).empty()) {
    throw InputError(fmt::format("write a name and a value, like {}", example));
  }
  return {std::string(trim(text.substr(0, equals))), std::string(trim(text.substr(equals + 1)))};
}

Options format_option() {
  return {{"--format", "FORMAT", "table (default), json, csv, markdown or latex"}};
}

Format read_format(const Arguments& arguments) {
  return arguments.parsed("--format", parse_format).value_or(Format::table);
}

int read_threads(const Arguments& arguments) {
  return static_cast<int>(arguments.integer("--threads", 1, 4096).value_or(0));
}

Options seed_option() {
  return {{"--seed", "N", "Of the order and the bootstrap (default: 20260905, or the run file's)"}};
}

std::optional<std::uint64_t> read_seed(const Arguments& arguments) {
  const auto seed = arguments.integer("--seed", 0, std::numeric_limits<std::int64_t>::max());
  return seed ? std::optional(static_cast<std::uint64_t>(*seed)) : std::nullopt;
}

Options schemes_option(const std::string& by_default) {
  return {{"--schemes", "A,B@PROVIDER",
           "Names, families, or the groups paper, nist and all\n(default: " + by_default + ")"},
          {"--level", "N,M", "Only the schemes of these NIST levels"}};
}

std::vector<catalogue::Request> within_levels(const Arguments& arguments,
                                              std::vector<catalogue::Request> requests) {
  const auto levels = arguments.parsed("--level", [](const std::string& list) {
    std::vector<int> numbers;
    for (const std::string& item : split(list, ',')) {
      numbers.push_back(
          1 + static_cast<int>(choose("level", item,
                                      std::to_array<std::string_view>({"1", "2", "3", "4", "5"}))));
    }
    return numbers;
  });
  if (levels) {
    std::erase_if(requests, [&](const catalogue::Request& request) {
      return std::ranges::count(*levels, request.scheme.level.value_or(0)) == 0;
    });
    if (requests.empty()) {
      throw InputError(
          "--level: none of the schemes has such a level; `pqledger schemes` lists them");
    }
  }
  return requests;
}

std::optional<std::vector<catalogue::Request>> read_schemes(const Arguments& arguments) {
  const auto requests = arguments.parsed(
      "--schemes", [](const std::string& list) { return Catalogue::shared().select(list); });
  return requests ? std::optional(within_levels(arguments, *requests)) : std::nullopt;
}

std::vector<catalogue::Request> read_schemes(const Arguments& arguments, const char* fallback) {
  const auto requests = read_schemes(arguments);
  const std::string plugins = providers::plugin_schemes();
  const std::string list = fallback + (plugins.empty() ? "" : "," + plugins);
  return requests ? *requests : within_levels(arguments, Catalogue::shared().select(list));
}

std::string read_baseline(const Arguments& arguments, const std::string& fallback) {
  const auto parse = [](const std::string& name) {
    return name_key(name) == name_key(catalogue::kLevelMatched)
               ? std::string(catalogue::kLevelMatched)
               : Catalogue::shared().select_one(name).text();
  };
  return arguments.parsed("--baseline", parse).value_or(fallback);
}

Options common_options(const std::string& default_schemes) {
  return schemes_option(default_schemes) + baseline_option() + format_option() + seed_option() +
         threads_option();
}

}  // namespace pqledger::cli
