#include <algorithm>

#include <fmt/core.h>

#include "base/text.hpp"
#include "catalogue/baseline.hpp"
#include "report/comparison.hpp"
#include "report/vocabulary.hpp"
#include "table_builder.hpp"

namespace pqledger::report {
namespace {

/// With more bars a row, the eye no longer finds one source from row to row.
constexpr std::size_t kMostBarsInRow = 3;

std::size_t count_ratios(const ComparedSeries& series) {
  return static_cast<std::size_t>(std::ranges::count_if(
      series.cells, [](const auto& cell) { return cell && cell->timing.ratio; }));
}

std::string ratio_mark(const ComparedSeries& series, std::size_t source) {
  if (const auto ratio = series.ratio(source)) {
    return multiple(ratio->value);
  }
  return series.cells[source] ? "no baseline" : "not timed";
}

document::CategoryChart comparison_bars(const Comparison& comparison,
                                        std::span<const ComparedSeries> shown) {
  document::CategoryChart chart{
      .axis = {"Time over the baseline's, in the same source", document::Scale::log},
      .origin = document::Rule{1, baseline_in_words(comparison.baseline)}};
  for (const ComparedSeries& series : shown) {
    chart.categories.push_back(series.label);
  }
  for (std::size_t source = 0; source < comparison.sources.size(); ++source) {
    chart.series.push_back({comparison.sources[source].label});
    for (const ComparedSeries& series : shown) {
      const auto ratio = series.ratio(source);
      chart.series.back().entries.push_back(
          {ratio ? std::optional(ratio->value) : std::nullopt, end_of(ratio, &Interval::low),
           end_of(ratio, &Interval::high), ratio_mark(series, source)});
    }
  }
  return chart;
}

document::RatioGrid comparison_grid(const Comparison& comparison,
                                    std::span<const ComparedSeries> shown) {
  document::RatioGrid grid{.scale_title = "Time over the baseline's, in the same source"};
  for (const ComparedSource& source : comparison.sources) {
    grid.columns.push_back(source.label);
  }
  for (const ComparedSeries& series : shown) {
    grid.rows.push_back(series.label);
    grid.cells.emplace_back();
    for (std::size_t source = 0; source < comparison.sources.size(); ++source) {
      const auto ratio = series.ratio(source);
      grid.cells.back().push_back(
          {ratio ? std::optional(ratio->value) : std::nullopt, ratio_mark(series, source)});
    }
  }
  return grid;
}

std::string bases_in_words(const Comparison& comparison) {
  std::vector<std::string> bases;
  for (const ComparedSource& source : comparison.sources) {
    for (const Costs& costs : source.costs) {
      if (std::ranges::count(bases, to_string(costs.basis)) == 0) {
        bases.push_back(to_string(costs.basis));
      }
    }
  }
  return in_words(bases);
}

}  // namespace

std::vector<document::Figure> comparison_figures(const Comparison& comparison) {
  std::vector<ComparedSeries> all = line_up(comparison.sources);
  std::erase_if(all, [&](const ComparedSeries& one) {
    return count_ratios(one) == 0 || one.is_baseline(comparison.baseline);
  });
  const bool bars = comparison.sources.size() <= kMostBarsInRow;
  const auto is_alone = [](const ComparedSeries& one) { return count_ratios(one) == 1; };
  std::vector<document::Figure> figures;
  for (const Operation operation : operations_among(all)) {
    std::vector<ComparedSeries> shown = all;
    std::erase_if(shown, [&](const ComparedSeries& one) { return one.operation != operation; });
    std::string caption =
        bars ? "A bar to the left of the line is faster than its own source's baseline. Whiskers "
               "are 95% intervals, where a source has them."
             : "Blue is faster than the same source's baseline, and red is slower.";
    if (!std::ranges::all_of(shown, is_alone) && std::erase_if(shown, is_alone) > 0) {
      caption += " What has a ratio in one source only is left to the table.";
    }
    figures.push_back({"compare-" + to_string(operation),
                       fmt::format("Time of {} over {}'s {}", to_string(operation),
                                   baseline_in_words(comparison.baseline),
                                   to_string(catalogue::reference_operation(operation))),
                       bases_in_words(comparison), caption,
                       bars ? document::Chart(comparison_bars(comparison, shown))
                            : document::Chart(comparison_grid(comparison, shown))});
  }
  return figures;
}

}  // namespace pqledger::report
