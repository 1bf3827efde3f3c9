#include "study/selection.hpp"

#include <algorithm>

#include "base/names.hpp"
#include "catalogue/baseline.hpp"
#include "providers/plugin.hpp"
#include "providers/provider.hpp"

namespace pqledger::study {

using catalogue::Catalogue;

Requests within_levels(const Selection& selection, Requests requests) {
  if (!selection.levels.empty()) {
    std::erase_if(requests, [&](const catalogue::Request& request) {
      return std::ranges::count(selection.levels, request.scheme.level.value_or(0)) == 0;
    });
    if (requests.empty()) {
      throw InputError(
          "--level: none of the schemes has such a level; `pqledger schemes` lists them");
    }
  }
  return requests;
}

std::optional<Requests> named_in(const Selection& selection) {
  if (!selection.schemes) {
    return std::nullopt;
  }
  providers::discover_schemes();
  Requests requests;
  try {
    requests = Catalogue::shared().select(*selection.schemes);
  } catch (const InputError& error) {
    throw InputError(std::string("--schemes: ") + error.what());
  }
  return within_levels(selection, requests);
}

Requests named_or(const Selection& selection, const char* fallback) {
  const auto requests = named_in(selection);
  const std::string plugins = providers::plugin_schemes();
  const std::string list = fallback + (plugins.empty() ? "" : "," + plugins);
  return requests ? *requests : within_levels(selection, Catalogue::shared().select(list));
}

std::string baseline_named(const std::string& name) {
  return name_key(name) == name_key(catalogue::kLevelMatched)
             ? std::string(catalogue::kLevelMatched)
             : Catalogue::shared().select_one(name).text();
}

}  // namespace pqledger::study
