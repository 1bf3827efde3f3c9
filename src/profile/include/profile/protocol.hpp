#pragma once

#include <string>
#include <vector>

#include "pqledger/ledger.hpp"
#include "profile/shelf.hpp"

namespace pqledger::profile {

/// A consensus protocol: a ledger whose `overhead` says how it votes, and what people say of it.
struct Protocol {
  std::string name;
  std::string summary;  ///< Its message pattern.
  std::string source;
  std::string as_of;
  std::vector<std::string> notes;
  std::string signatures;  ///< Today's.
  std::string upgrade;
  Ledger ledger;
};

[[nodiscard]] const Shelf& protocol_shelf();

/// A built-in protocol by name, or a TOML file. Throws InputError.
[[nodiscard]] Protocol load_protocol(const std::string& name_or_path);

/// The ledger's own voting. Throws InputError if it has no validators.
[[nodiscard]] Protocol protocol_of(const Ledger& ledger);

[[nodiscard]] std::vector<Protocol> built_in_protocols();

}  // namespace pqledger::profile
