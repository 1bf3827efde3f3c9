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
  return profile::read_ledger(profile::ledger_shelf().load(name_or_path), name_or_path);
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
