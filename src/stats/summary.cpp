#include "stats/summary.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <stdexcept>
#include <utility>

namespace pqledger::stats {
namespace {

/// Where a quantile lies among so many values in ascending order.
double position_of(std::size_t count, double p) {
  if (count == 0 || std::isnan(p) || p < 0 || p > 1) {
    throw std::invalid_argument("a quantile needs values and a share from 0 to 1");
  }
  return p * static_cast<double>(count - 1);
}

}  // namespace

/// Tabulated up to five degrees of freedom, and beyond them Abramowitz and Stegun's 26.7.5.
double student_975(std::size_t freedom) {
  constexpr std::array kFew{12.7062, 4.3027, 3.1824, 2.7764, 2.5706};
  if (freedom <= kFew.size()) {
    return kFew.at(freedom - 1);
  }
  const auto n = static_cast<double>(freedom);
  return kNormal975 + (2.372271 + (2.822499 + (2.555850 + 1.589534 / n) / n) / n) / n;
}

double quantile(std::span<const double> sorted, double p) {
  const double position = position_of(sorted.size(), p);
  const auto below = static_cast<std::size_t>(position);
  const std::size_t above = std::min(below + 1, sorted.size() - 1);
  return std::lerp(sorted[below], sorted[above], position - static_cast<double>(below));
}

double select_quantile(std::span<double> values, double p) {
  const double position = position_of(values.size(), p);
  const auto below = values.begin() + static_cast<std::ptrdiff_t>(position);
  std::ranges::nth_element(values, below);
  const double above =
      below + 1 == values.end() ? *below : *std::min_element(below + 1, values.end());
  return std::lerp(*below, above, position - std::floor(position));
}

double median(std::vector<double> values) { return select_quantile(values, 0.5); }

Summary summarize(std::vector<double> values) {
  if (!std::ranges::is_sorted(values)) {
    std::ranges::sort(values);
  }
  Summary summary{.count = values.size(),
                  .median = quantile(values, 0.5),
                  .p5 = quantile(values, 0.05),
                  .p95 = quantile(values, 0.95),
                  .p99 = quantile(values, 0.99)};
  const auto count = static_cast<double>(values.size());
  summary.mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  if (values.size() > 1) {
    double squares = 0;
    for (const double value : values) {
      squares += (value - summary.mean) * (value - summary.mean);
    }
    summary.deviation = std::sqrt(squares / (count - 1));
  }
  return summary;
}

std::optional<Interval> mean_interval(const Summary& summary) {
  if (!summary.deviation) {
    return std::nullopt;
  }
  const double half = student_975(summary.count - 1) * *summary.deviation /
                      std::sqrt(static_cast<double>(summary.count));
  return Interval{summary.mean - half, summary.mean + half};
}

Interval share_interval(double share, double trials) {
  const double weight = kNormal975 * kNormal975 / trials;
  const double half = std::sqrt(weight * (share * (1 - share) + weight / 4));
  return {std::max(0.0, (share + weight / 2 - half) / (1 + weight)),
          std::min(1.0, (share + weight / 2 + half) / (1 + weight))};
}

std::optional<double> variation_percent(std::vector<double> values) {
  if (values.size() < 2) {
    return std::nullopt;
  }
  const Summary summary = summarize(std::move(values));
  return 100 * *summary.deviation / summary.mean;
}

}  // namespace pqledger::stats
