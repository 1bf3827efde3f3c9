#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "blocks/record.hpp"
#include "pqledger/costs.hpp"
#include "pqledger/ledger.hpp"

/// Real transactions, priced again with each scheme's signatures. docs/replay.md has the rules. An
/// Interval is what the data allows: its ends are equal where the data says enough.
namespace pqledger::model {

/// The blocks as they are. Coinbases count in `bytes` and the values alone.
struct Traffic {
  struct Kind {
    std::string name;
    double transactions = 0;
    double signatures = 0;
  };
  std::int64_t blocks = 0;
  double transactions = 0;
  double signatures = 0;
  double keys = 0;
  Interval bytes;
  double first_uses = 0;  ///< Transactions known to be their sender's first.
  /// Transactions on a ledger that meters execution, whose data neither gives nor bounds theirs.
  double unmetered = 0;
  double output_value = 0;
  double exposed_value = 0;
  std::vector<Kind> kinds;  ///< The most frequent first.
};

/// The same blocks under one scheme.
struct Repriced {
  KeyMode key = KeyMode::carried;
  /// Blocks filled today over blocks filled after. Empty without transactions, or room for them.
  std::optional<Interval> retention_percent;
  /// The next five are those of the lower end of the retention.
  std::optional<double> blocks_today;
  std::optional<double> blocks_needed;
  std::string budget;  ///< The one that binds after.
  double cost_today = 0;
  double cost_after = 0;
  Interval bytes;
  double over_cap = 0;  ///< Transactions that are within a cap today and certainly not after.
  std::vector<std::string> caps;                       ///< The rules that they break.
  std::optional<Interval> fee_multiple;                ///< Empty if today's fee is zero.
  std::vector<std::optional<Interval>> fee_multiples;  ///< For each of Traffic::kinds.
};

/// Sums over a stream of blocks. Its size does not grow with their number, and copies are cheap.
class Replay {
 public:
  static constexpr std::size_t kMostKinds = 64;  ///< Further ones are counted as one.

  /// A scheme of the baseline's name changes nothing. Throws InputError for an invalid ledger, or
  /// one with a proof.
  Replay(std::span<const Scheme> schemes, const Scheme& baseline, const Ledger& ledger);

  void add(const blocks::Block& block);

  [[nodiscard]] Traffic traffic() const;
  /// One for each scheme, in order.
  [[nodiscard]] std::vector<Repriced> results() const;

  /// Quantities in which every price but a floor is linear.
  struct Amounts {
    double transactions = 0;
    double signatures = 0;
    double keys = 0;
    double bytes = 0;
    double witness_bytes = 0;
    double kept_bytes = 0;
    double kept_witness_bytes = 0;
    double unknown_bytes = 0;
    Interval metered;  ///< Gas or compute units.

    void add(const Amounts& other, double times = 1);
  };
  class Tariff;

 private:
  struct Sum {
    std::string kind;
    Amounts amounts;
    std::vector<Interval> floors;  ///< What floors add, by scheme and then by budget.
  };
  struct Excess {
    double transactions = 0;
    std::vector<bool> caps;
  };

  Sum& sum_of(std::string_view kind);
  void check_caps(const blocks::Transaction& record, const Amounts& one);
  [[nodiscard]] Sum total() const;
  [[nodiscard]] std::vector<const Sum*> by_frequency() const;

  std::shared_ptr<const Tariff> tariff_;
  std::vector<Sum> sums_;
  std::vector<Excess> excess_;
  Traffic seen_;      ///< What no sum holds; its bytes are those of headers and coinbases.
  Interval metered_;  ///< Narrower than the sums' where headers give it.
};

}  // namespace pqledger::model
