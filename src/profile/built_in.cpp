#include <array>

#include "pqledger/ledger.hpp"
#include "profile/ledger_tree.hpp"
#include "profile/proofs.hpp"
#include "profile/shelf.hpp"

namespace pqledger {
namespace {

constexpr auto kLedgers = std::to_array<profile::BuiltIn>({
#include "ledgers.inc"
});

constexpr std::string_view kProofs =
#include "proofs.toml.inc"
    ;

}  // namespace

const profile::Shelf& profile::ledger_shelf() {
  static constexpr Shelf kShelf{"ledger", kLedgers};
  return kShelf;
}

Ledger load_ledger(const std::string& name_or_path) {
  return profile::spelled_out(
      profile::read_ledger(profile::ledger_shelf().load(name_or_path), name_or_path));
}

Ledger profile::read_ledger_in(const Fields& fields, const std::string& file,
                               const std::string& name) {
  const Shelf& shelf = ledger_shelf();
  if (!std::holds_alternative<Tree::Object>(fields.at("ledger").value)) {
    return fields.parsed("ledger", [&](const std::string& source) {
      return load_ledger(shelf.beside(file, source));
    });
  }
  const Tree tree = shelf.extended(fields.at("ledger"), file);
  Ledger ledger = spelled_out(read_ledger(tree, file));
  ledger.name = Fields(tree, file).text_or("name", name);
  return ledger;
}

std::vector<Proof> profile::published_proofs() {
  const Tree tree = parse_toml(kProofs, "proofs.toml");
  std::vector<Proof> proofs;
  for (const Fields& fields : Fields(tree, "proofs.toml").objects("proofs")) {
    proofs.push_back(read_proof(fields));
  }
  return proofs;
}

}  // namespace pqledger
