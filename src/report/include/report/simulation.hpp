#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "document/document.hpp"
#include "network/campaign.hpp"
#include "report/assessment.hpp"

namespace pqledger::report {

/// The assessment's schemes on each of `scenarios`, which are the points of `axes` and bring their
/// own ledgers; demand follows the `unchanged` one. If all have real sizes, each is also run
/// without. Throws InputError if it is too large.
[[nodiscard]] network::Campaign campaign_of(const Assessment& assessment, const Ledger& unchanged,
                                            std::vector<network::Scenario> scenarios,
                                            std::uint64_t seed,
                                            std::vector<network::Axis> axes = {});

[[nodiscard]] document::Document simulation_document(const network::Results& results);

/// For a study's report: the verdict, the tables and the figures. Its keys start with "simulation".
[[nodiscard]] document::Section simulation_section(const network::Results& results);

/// What one shard has done, or had done already.
[[nodiscard]] document::Document shard_document(const network::Campaign& campaign,
                                                network::Shard shard, bool was_finished);

[[nodiscard]] document::Document scenarios_document(std::span<const network::Scenario> scenarios);

}  // namespace pqledger::report
