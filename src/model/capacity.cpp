#include "pqledger/capacity.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include <fmt/core.h>

#include "base/real.hpp"
#include "base/units.hpp"
#include "checking.hpp"
#include "model/pareto.hpp"
#include "packing.hpp"

namespace pqledger {
namespace {

using model::Checking;
using model::Packing;

void add_block_space(Capacity& result, const Packing& packing, const Ledger& ledger) {
  result.budgets = packing.budget_uses();
  const auto count = [](const BudgetUse& use) {
    return use.tx_per_block.value_or(std::numeric_limits<std::int64_t>::max());
  };
  const BudgetUse& tightest = *std::ranges::min_element(result.budgets, {}, count);
  result.budget = tightest.name;
  result.tx_per_block = count(tightest);
  for (const BudgetUse& use : result.budgets) {
    if (use.tx_per_block_at_target) {
      result.tx_per_block_at_target = std::min(
          *use.tx_per_block_at_target, result.tx_per_block_at_target.value_or(result.tx_per_block));
    }
  }
  result.overhead_bytes = packing.overhead_bytes(real(result.tx_per_block));
  result.capacity_tps = ledger.cut_when_full && result.tx_per_block > 0
                            ? std::numeric_limits<double>::infinity()
                            : real(result.tx_per_block) / ledger.interval_s;
}

void add_blockers(Capacity& result, const Scheme& scheme, const Ledger& ledger) {
  const model::Blockers blockers = model::blockers(scheme, ledger);
  result.blockers = blockers.size;
  for (const Budget& budget : ledger.budgets()) {
    if (result.tx_per_block == 0 && budget.name == result.budget) {
      result.blockers.push_back(fmt::format("the block limit ({} {}) holds no transaction",
                                            format_count(budget.limit.value_or(0)), budget.name));
    }
  }
  result.fits_size = result.blockers.empty();
  std::ranges::copy(blockers.verifier, std::back_inserter(result.blockers));
}

/// Equations 1 to 3 and C3: all that follows from sizes alone.
Capacity payload_bounds(const Scheme& scheme, const Packing& packing, const Ledger& ledger) {
  const model::Transaction& mean = packing.mean();
  Capacity result{.key = mean.credential.key,
                  .key_bytes = mean.key_bytes,
                  .signature_bytes = mean.signature_bytes,
                  .tx_bytes = mean.bytes,
                  .tx_cost = mean.costs[ledger.unit_index()]};
  add_block_space(result, packing, ledger);
  add_blockers(result, scheme, ledger);
  const double bytes_per_s = ledger.uplink_bits_per_s / 8 * ledger.propagation_share;
  const double count = real(result.tx_per_block);
  result.propagation_tps =
      ledger.cut_when_full && count > 0
          ? bytes_per_s * count / packing.block_bytes(count)
          : real(packing.most_in_bytes(bytes_per_s * ledger.interval_s)) / ledger.interval_s;
  const Proof* proof = model::proof_for(scheme, ledger.levers);
  if (proof != nullptr && proof->signatures_per_s && ledger.levers.migrated > 0) {
    result.proving_tps =
        *proof->signatures_per_s / (real(ledger.signatures) * ledger.levers.migrated);
  }
  return result;
}

void add_comparison(Capacity& result, const Packing& packing, const Capacity& baseline,
                    const Ledger& ledger) {
  result.signature_inflation = result.signature_bytes / baseline.signature_bytes;
  if (const double fee = baseline.budgets[ledger.fee_index()].tx_cost; fee > 0) {
    // A block's transactions share the cost of its proofs.
    const double count = std::max(1.0, real(result.tx_per_block));
    const std::size_t budget = ledger.fee_index();
    result.fee_multiple =
        (packing.block_cost(count, budget) - packing.block_cost(0, budget)) / count / fee;
  }
  if (const double today = real(baseline.tx_per_block); today > 0) {
    result.retention_percent = ledger.cut_when_full && result.tx_per_block > 0
                                   ? 100 * result.propagation_tps / baseline.propagation_tps
                                   : 100 * real(result.tx_per_block) / today;
    result.restore_block_bytes = packing.block_bytes(today);
    result.restore_limit = packing.block_cost(today, ledger.unit_index());
  }
}

/// Section 4, by bisection, since a price floor or a proof leaves no closed form.
std::optional<double> shrink_factor(const Scheme& scheme, const Scheme& baseline, Ledger ledger,
                                    double count) {
  const Compression rates = ledger.levers.compression;
  const std::vector<Budget> budgets = ledger.budgets();
  const auto is_enough = [&](double factor) {
    ledger.levers.compression.signature = 1 - (1 - rates.signature) / factor;
    ledger.levers.compression.key = 1 - (1 - rates.key) / factor;
    const Packing packing(scheme, baseline, ledger);
    for (std::size_t i = 0; i < budgets.size(); ++i) {
      if (budgets[i].limit && packing.block_cost(count, i) > real(*budgets[i].limit)) {
        return false;
      }
    }
    return true;
  };
  Interval factors{1, 1e9};
  if (is_enough(factors.low)) {
    return factors.low;
  }
  if (!is_enough(factors.high)) {
    return std::nullopt;
  }
  while (factors.high > factors.low * (1 + 1e-9)) {
    const double middle = std::sqrt(factors.low * factors.high);
    (is_enough(middle) ? factors.high : factors.low) = middle;
  }
  return factors.high;
}

void add_verification(Capacity& result, const Checking& checking, const Ledger& ledger) {
  const auto rate = [&](double time_us, double speedup) {
    const double spare_us = std::max(0.0, 1e6 * speedup - checking.votes_us / ledger.interval_s);
    return std::min(spare_us / time_us, result.proving_tps.value_or(spare_us / time_us));
  };
  const Estimate& speedup = checking.speedup.factor;
  const double verify_tps = rate(checking.transaction_us.value, speedup.value);
  result.verified_by = checking.operation;
  result.verify_tx_us = checking.transaction_us.value;
  result.verify_votes_us = checking.votes_us;
  result.verify_tps = verify_tps;
  result.speedup = speedup.value;
  result.scaling = checking.speedup.basis;
  result.effective_tps = std::min(result.capacity_tps, verify_tps);
  result.binding =
      verify_tps < result.capacity_tps ? Constraint::verification : Constraint::payload;
  result.crossover_bytes_per_s = verify_tps * result.tx_bytes;
  if (result.tx_per_block > 0 && !ledger.cut_when_full) {
    result.headroom = {verify_tps / result.capacity_tps};
    if (const auto& times = checking.transaction_us.interval) {
      const Interval gains = speedup.interval.value_or(Interval{speedup.value, speedup.value});
      result.headroom->interval = Interval{rate(times->high, gains.low) / result.capacity_tps,
                                           rate(times->low, gains.high) / result.capacity_tps};
    }
  }
}

void add_limit(Capacity& result) {
  if (result.tx_per_block == 0) {  // Nothing is lower than zero, whatever the timing.
    result.binding = Constraint::payload;
    result.effective_tps = 0;
  }
  if (result.effective_tps) {
    const bool slow_link = result.propagation_tps < *result.effective_tps;
    result.limit = slow_link ? Constraint::propagation : result.binding;
    result.limit_tps = slow_link ? result.propagation_tps : *result.effective_tps;
  }
}

/// The transactions of a block under lasting load.
double sustained_count(const Capacity& bounds) {
  return real(bounds.tx_per_block_at_target.value_or(bounds.tx_per_block));
}

/// Blocks that are cut when full come as fast as the uplink's share passes them on.
double blocks_per_s(const Capacity& bounds, const Ledger& ledger) {
  return ledger.cut_when_full && bounds.tx_per_block > 0
             ? bounds.propagation_tps / sustained_count(bounds)
             : 1 / ledger.interval_s;
}

double state_bytes_per_tx(const model::Credential& credential, const State& state,
                          const Ledger& ledger) {
  const Levers& levers = ledger.levers;
  const double new_keys = levers.key_reuse < 1 ? 1 - levers.key_reuse : state.new_accounts;
  const double stored = credential.key == KeyMode::stored ? real(credential.key_bytes) : 0;
  return state.new_accounts * real(state.account_bytes) +
         new_keys * levers.migrated * real(ledger.signatures) * stored;
}

Load load_of(const Capacity& bounds, const Packing& packing,
             const std::optional<Checking>& checking, const Capacity& baseline,
             const Ledger& ledger) {
  const double count = sustained_count(bounds);
  const double blocks = blocks_per_s(bounds, ledger);
  Load load{.block_bytes = packing.block_bytes(count)};
  load.bytes_per_s = load.block_bytes * blocks;
  load.history_bytes_per_year = load.bytes_per_s * kYearSeconds;
  load.download_year_s = 8 * load.history_bytes_per_year / ledger.uplink_bits_per_s;
  const auto state_bytes = [&](double transactions) -> std::optional<double> {
    if (!ledger.state) {
      return std::nullopt;
    }
    return transactions * state_bytes_per_tx(packing.mean().credential, *ledger.state, ledger);
  };
  load.state_bytes_per_year = state_bytes(count * blocks * kYearSeconds);
  if (const double today = sustained_count(baseline); today > 0) {
    const double year = blocks_per_s(baseline, ledger) * kYearSeconds;
    load.same_traffic_history_bytes_per_year = packing.block_bytes(today) * year;
    load.same_traffic_state_bytes_per_year = state_bytes(today * year);
  }
  if (checking) {
    load.cores = blocks * (count * checking->transaction_us.value + checking->votes_us) / 1e6;
    load.verify_year_s = *load.cores * kYearSeconds / checking->speedup.factor.value;
    load.sync_year_s = std::max(load.download_year_s, *load.verify_year_s);
  }
  return load;
}

void add_pareto(std::vector<Capacity>& results, std::span<const Costs> schemes,
                const std::vector<std::optional<Checking>>& times) {
  // Section 3.4.
  const auto scores = [&](std::size_t i) {
    return std::array<model::Score, 2>{
        {{-real(results[i].tx_per_block)},
         {times[i]->transaction_us.value, &schemes[i].timings.at(times[i]->operation)}}};
  };
  for (std::size_t i = 0; i < schemes.size(); ++i) {
    const auto& own = times[i];
    if (!own || !schemes[i].scheme.level) {
      continue;
    }
    bool optimal = results[i].tx_per_block > 0 && schemes[i].scheme.caution().empty();
    for (std::size_t j = 0; j < schemes.size() && optimal; ++j) {
      const auto& rival = times[j];
      optimal = !rival || !schemes[j].scheme.caution().empty() ||
                schemes[j].scheme.level != schemes[i].scheme.level ||
                !model::dominates(scores(j), scores(i));
    }
    results[i].pareto = optimal;
  }
}

}  // namespace

std::string to_string(Constraint constraint) {
  return fmt::format("C{}", static_cast<int>(constraint) + 1);
}

std::string to_string(Scaling scaling) {
  constexpr std::array kScalings{"linear", "measured", "interpolated", "extrapolated"};
  return kScalings.at(static_cast<std::size_t>(scaling));
}

double Capacity::throughput_tps() const {
  return limit_tps.value_or(
      std::min({capacity_tps, propagation_tps, proving_tps.value_or(capacity_tps)}));
}

std::vector<Capacity> capacity(std::span<const Costs> schemes, const Costs& baseline,
                               const Ledger& ledger) {
  validate(ledger);
  const Ledger today = model::without_levers(ledger);
  const Scheme& old = baseline.scheme;
  const Capacity reference = payload_bounds(old, Packing(old, old, today), today);
  std::vector<Capacity> results;
  std::vector<std::optional<Checking>> times;
  for (const Costs& costs : schemes) {
    const Ledger& rules = costs.scheme.name == old.name ? today : ledger;
    const Packing packing(costs.scheme, old, rules);
    Capacity result = payload_bounds(costs.scheme, packing, rules);
    add_comparison(result, packing, reference, rules);
    const auto& checking = times.emplace_back(model::checking_of(costs, baseline, rules));
    if (checking) {
      add_verification(result, *checking, rules);
      result.shrink_factor =
          result.binding == Constraint::verification
              ? 1
              : shrink_factor(costs.scheme, old, rules, *result.verify_tps * rules.interval_s);
    }
    add_limit(result);
    result.load = load_of(result, packing, checking, reference, rules);
    results.push_back(std::move(result));
  }
  add_pareto(results, schemes, times);
  return results;
}

std::vector<Capacity> capacity(std::span<const Costs> schemes, const Scheme& baseline,
                               const Ledger& ledger) {
  const auto timed = std::ranges::find(schemes, baseline.name,
                                       [](const Costs& costs) { return costs.scheme.name; });
  Costs costs = timed == schemes.end() ? Costs{} : *timed;
  costs.scheme = baseline;
  return capacity(schemes, costs, ledger);
}

std::optional<double> fixed_field_cap_tps(const Ledger& ledger) {
  validate(ledger);
  Ledger bare = model::without_levers(ledger);
  bare.levers.compression = {.signature = 1, .key = 1};
  bare.overhead.validators = 0;
  const Scheme nothing{.public_key_bytes = 1, .signature_bytes = 1};
  const Packing packing(nothing, nothing, bare);
  if (ledger.cut_when_full || packing.mean().bytes == 0) {
    return std::nullopt;
  }
  Capacity bounds;
  add_block_space(bounds, packing, bare);
  return bounds.capacity_tps;
}

}  // namespace pqledger
