#pragma once

#include <string>

#include "io/fields.hpp"
#include "pqledger/ledger.hpp"

namespace pqledger::profile {

/// Reads the shape of data/ledgers/reference.toml. Throws InputError naming `file` and the line.
[[nodiscard]] Ledger read_ledger(const Tree& tree, const std::string& file);

/// The key `ledger` of another kind of file: a name, a path, or a table that is by default `name`.
[[nodiscard]] Ledger read_ledger_in(const Fields& fields, const std::string& file,
                                    const std::string& name);

/// A profile may name a family or use any accepted spelling, and this gives each scheme its
/// canonical name. One that the catalogue lacks is an InputError that names `source`; without a
/// `source` it stays, since it may be the caller's own or come with timings that are yet to be
/// read.
[[nodiscard]] Ledger spelled_out(Ledger ledger, const std::optional<std::string>& source = {});

/// What read_ledger turns back into the same ledger.
[[nodiscard]] Tree to_tree(const Ledger& ledger);

}  // namespace pqledger::profile
