#include <algorithm>
#include <array>
#include <utility>

#include <fmt/core.h>

#include "base/text.hpp"
#include "report/vocabulary.hpp"
#include "simulation/parts.hpp"

namespace pqledger::report {
namespace {

using document::CategoryChart;
using document::Figure;
using document::LineChart;
using document::Scale;
using network::Metric;

/// Lines beyond these share their colours, and cannot be told apart.
constexpr std::size_t kMostSweptLines = 7;
constexpr std::size_t kMostSweptPanels = 6;

/// A metric as a chart shows it.
struct Plotted {
  Metric metric;
  std::string key;
  std::string title;
  std::string axis;
};

std::vector<Plotted> plotted_metrics(const network::Campaign& campaign) {
  const std::string lost = loss_name(campaign);
  return {{Metric::tps, "throughput", "Throughput", "Transactions a second"},
          {Metric::stale_percent, "stale", lost, lost + " (%)"},
          {Metric::arrival_p90_s, "arrival", "Arrival at 90% of nodes", "Time (s)"},
          {Metric::confirmation_s, "confirmation", "Confirmation time",
           "Mean wait of those that got in (s)"}};
}

/// Logarithmic where the values span more than a linear scale can show, and none is zero.
Scale scale_for(std::span<const Trial> trials, std::span<const Metric> metrics) {
  std::vector<double> values;
  for (const Trial& trial : trials) {
    for (const Metric metric : metrics) {
      if (trial[metric]) {
        values.push_back(trial[metric]->value);
      }
    }
  }
  if (values.empty()) {
    return Scale::linear;
  }
  const auto [least, most] = std::ranges::minmax(values);
  return least > 0 && most > 30 * least ? Scale::log : Scale::linear;
}

bool any_has(std::span<const Trial> trials, Metric metric) {
  return std::ranges::any_of(trials, [&](const Trial& trial) { return trial[metric].has_value(); });
}

CategoryChart chart_of_trials(std::span<const Trial> trials, document::Axis axis) {
  CategoryChart chart{.axis = std::move(axis)};
  for (const Trial& trial : trials) {
    chart.categories.push_back(trial.label());
  }
  return chart;
}

CategoryChart::Entry entry_with_interval(const std::optional<Estimate>& mean) {
  if (!mean) {
    return {};
  }
  CategoryChart::Entry entry{.value = mean->value, .label = number(mean->value)};
  if (mean->interval) {
    entry.low = mean->interval->low;
    entry.high = mean->interval->high;
  }
  return entry;
}

Figure arrival_figure(std::span<const Trial> trials) {
  const std::vector metrics{Metric::arrival_p10_s, Metric::arrival_p50_s, Metric::arrival_p90_s,
                            Metric::arrival_p99_s};
  const std::vector names{"10% of nodes", "50%", "90%", "99%"};
  CategoryChart chart =
      chart_of_trials(trials, {"Time since the block was made (s)", scale_for(trials, metrics)});
  chart.style = CategoryChart::Style::dots;
  for (std::size_t i = 0; i < metrics.size(); ++i) {
    CategoryChart::Series series{.name = names[i]};
    for (const Trial& trial : trials) {
      const auto mean = trial[metrics[i]];
      series.entries.push_back({.value = mean ? std::optional(mean->value) : std::nullopt});
    }
    chart.series.push_back(std::move(series));
  }
  return {"simulation-arrival", "When a block arrives", "simulated",
          "The time until each share of the nodes has received and validated a block, as a mean "
          "over the runs.",
          std::move(chart)};
}

Figure bars_figure(std::span<const Trial> trials, const Plotted& what) {
  const bool both = trials.front().results->campaign.compares_sizes && what.metric == Metric::tps;
  CategoryChart chart = chart_of_trials(trials, {what.axis});
  CategoryChart::Series blind{.name = "Without sizes"};
  CategoryChart::Series series{.name = both ? "With real sizes" : ""};
  for (const Trial& trial : trials) {
    series.entries.push_back(entry_with_interval(trial[what.metric]));
    if (both) {
      blind.entries.push_back(entry_with_interval(trial.without_sizes()[what.metric]));
    }
  }
  if (both) {
    chart.series.push_back(std::move(blind));
  }
  chart.series.push_back(std::move(series));
  return {"simulation-" + what.key, what.title, "simulated",
          "Means over the runs. An error bar is the 95% interval.", std::move(chart)};
}

/// The title of a swept axis with its unit, and what turns a plain number into that unit.
std::pair<std::string, double> swept_unit(const network::Axis& axis) {
  switch (axis.quantity) {
    case model::Quantity::bytes:
      return {axis.title + " (MB)", 1e-6};
    case model::Quantity::seconds:
      return {axis.title + " (s)", 1};
    case model::Quantity::bit_rate:
      return {axis.title + " (Mbit/s)", 1e-6};
    case model::Quantity::share:
      return {axis.title + " (%)", 100};
    default:
      return {axis.title, 1};
  }
}

/// A line for each scheme and each value of the other axis, in as many charts as that takes.
void add_swept_figures(std::vector<Figure>& figures, std::vector<Trial> trials, const Plotted& what,
                       std::size_t across) {
  const auto& axes = trials.front().results->campaign.axes;
  const network::Axis& axis = axes[across];
  const std::size_t other = axes.size() - 1 - across;
  std::ranges::sort(trials, {}, [&](const Trial& trial) {
    return std::array{trial.entrant, trial.place_on(other), trial.place_on(across)};
  });
  const auto [title, factor] = swept_unit(axis);
  std::vector<LineChart::Line> lines;
  for (const Trial& trial : trials) {
    if (trial.place_on(across) == 0) {
      lines.push_back(
          {.name = trial.who().label +
                   (other == across ? "" : ", " + axes[other].labels[trial.place_on(other)])});
    }
    if (const auto mean = trial[what.metric]) {
      lines.back().points.push_back({factor * axis.numbers[trial.place_on(across)], mean->value});
    }
  }
  const std::size_t needed = (lines.size() + kMostSweptLines - 1) / kMostSweptLines;
  const std::size_t each = (lines.size() + needed - 1) / needed;
  const std::size_t panels = std::min(needed, kMostSweptPanels);
  for (std::size_t panel = 0; panel < panels; ++panel) {
    const auto part = std::span(lines).subspan(panel * each);
    const auto shown = part.first(std::min(each, part.size()));
    figures.push_back(
        {fmt::format("simulation-{}{}", what.key, needed > 1 ? fmt::format("-{}", panel + 1) : ""),
         fmt::format("{} by {}{}", what.title, lower_case(axis.title),
                     needed > 1
                         ? fmt::format(" ({} of {}, each on its own scale)", panel + 1, needed)
                         : ""),
         "simulated",
         fmt::format("Means over the runs; the table has their intervals{}.{}",
                     needed > panels ? ", and the lines that are not drawn" : "",
                     other == across
                         ? ""
                         : fmt::format(" Each line is for one value of {}.", axes[other].name)),
         LineChart{.x = {title, axis.log ? Scale::log : Scale::linear},
                   .y = {what.axis, scale_for(trials, {&what.metric, 1})},
                   .lines = {shown.begin(), shown.end()},
                   .markers = true}});
  }
}

}  // namespace

std::vector<Figure> simulation_figures(const network::Results& results) {
  const std::vector<Trial> trials = trials_of(results);
  const auto& axes = results.campaign.axes;
  const auto across = static_cast<std::size_t>(
      std::ranges::find_if(axes, [](const network::Axis& axis) { return !axis.numbers.empty(); }) -
      axes.begin());
  std::vector<Figure> figures;
  for (const Plotted& what : plotted_metrics(results.campaign)) {
    if (!any_has(trials, what.metric)) {
      continue;
    }
    if (across < axes.size()) {
      add_swept_figures(figures, trials, what, across);
    } else {
      figures.push_back(what.metric == Metric::arrival_p90_s ? arrival_figure(trials)
                                                             : bars_figure(trials, what));
    }
  }
  return figures;
}

}  // namespace pqledger::report
