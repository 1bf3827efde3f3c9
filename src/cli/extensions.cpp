#include "extensions.hpp"

#include <fmt/core.h>

#include "catalogue/user_file.hpp"
#include "console.hpp"
#include "io/line_reader.hpp"
#include "providers/plugin.hpp"
#include "providers/provider.hpp"

namespace pqledger::cli {

Options extension_options() {
  return {{"--plugin", "FILE", "Add the scheme of a plug-in's manifest (repeatable)", true},
          {"--catalogue", "FILE", "Add or change schemes and groups (repeatable)", true}};
}

void load_extensions(const Arguments& arguments) {
  providers::discover_schemes();
  for (const std::string& manifest : arguments.all("--plugin")) {
    providers::load_plugin(manifest);
  }
  // Last, so that a user's file can change any entry and put it in a group.
  auto& known = catalogue::Catalogue::shared();
  for (const std::string& path : arguments.all("--catalogue")) {
    for (const Scheme& before : catalogue::extend(known, read_toml(path), path)) {
      if (!providers::providers_of(before).empty()) {
        print_warning(fmt::format(
            "{} changes the sizes of {}, so it cannot be measured; a stored run keeps the sizes "
            "that it was made with",
            file_label(path), before.name));
      }
    }
  }
}

}  // namespace pqledger::cli
