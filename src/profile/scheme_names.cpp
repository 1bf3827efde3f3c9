#include <utility>

#include <fmt/core.h>

#include "catalogue/catalogue.hpp"
#include "profile/ledger_tree.hpp"

namespace pqledger::profile {

Ledger spelled_out(Ledger ledger, const std::optional<std::string>& source) {
  const auto& known = catalogue::Catalogue::shared();
  const auto attempt = [&](const char* key, const auto& spell) {
    try {
      spell();
      return true;
    } catch (const InputError& error) {
      if (source) {
        throw InputError(fmt::format("{}: {}: {}", *source, key, error.what()));
      }
      return false;
    }
  };
  const auto spell_all = [&](std::vector<std::string>& schemes) {
    for (const std::string& name : std::exchange(schemes, {})) {
      const auto add = [&] {
        for (const catalogue::Request& request : known.select(name)) {
          schemes.push_back(request.scheme.name);
        }
      };
      if (!attempt("schemes", add)) {
        schemes.push_back(name);
      }
    }
  };
  attempt("baseline", [&] { ledger.baseline = known.select_one(ledger.baseline).text(); });
  for (Verifier& verifier : ledger.verifiers) {
    spell_all(verifier.schemes);
  }
  if (ledger.levers.proof) {
    spell_all(ledger.levers.proof->schemes);
  }
  return ledger;
}

}  // namespace pqledger::profile
