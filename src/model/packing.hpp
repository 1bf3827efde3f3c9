#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "model/transaction.hpp"
#include "pqledger/capacity.hpp"

namespace pqledger::model {

/// How one scheme's traffic fills a block: the mix of new and old transactions, the overhead and
/// any proofs.
class Packing {
 public:
  Packing(const Scheme& scheme, const Scheme& baseline, const Ledger& ledger);

  [[nodiscard]] const Transaction& mean() const { return mean_; }

  /// Throws InputError if no budget limits the count.
  [[nodiscard]] std::vector<BudgetUse> budget_uses() const;

  /// The most transactions in a block of `bytes` on the wire.
  [[nodiscard]] std::int64_t most_in_bytes(double bytes) const;

  /// Of a block of `count` transactions.
  [[nodiscard]] double overhead_bytes(double count) const;
  [[nodiscard]] double block_bytes(double count) const;
  [[nodiscard]] double block_cost(double count, std::size_t budget) const;

 private:
  [[nodiscard]] double proof_bytes(double count) const;

  Transaction mean_;
  std::vector<Budget> budgets_;
  BlockOverhead overhead_;
  std::optional<Proof> proof_;
  double new_signatures_;  ///< In a mean transaction.
};

}  // namespace pqledger::model
