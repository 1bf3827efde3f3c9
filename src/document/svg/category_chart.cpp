#include <algorithm>
#include <cmath>

#include "svg/figure.hpp"
#include "svg/guides.hpp"

namespace pqledger::document::svg {
namespace {

using Style = CategoryChart::Style;

constexpr double kLabelGap = 5;  // Between a mark and its label.
constexpr double kDotRadius = 5;
constexpr double kDotReach = 8;
constexpr double kRowPadding = 10;
constexpr double kLeastDataWidth = 320;
constexpr double kTallPlot = 800;  // From here on, the tick labels are repeated on top.

/// An entry, with what its scale cannot show taken out.
struct Mark {
  Look look;
  std::optional<double> value;
  std::optional<double> low;
  std::optional<double> high;
  Label label;
};

using Row = std::vector<Mark>;

Scale scale_of(const CategoryChart& chart) {
  return chart.style == Style::stacked_bars ? Scale::linear : chart.axis.scale;
}

/// A lone series of bars takes a light colour, on which its error bars show.
Look look_in(const CategoryChart& chart, std::size_t series) {
  const bool lone_bars = chart.style == Style::grouped_bars && chart.series.size() == 1;
  return lone_bars ? Look{.colour = "#56b4e9"} : look_of(series);
}

Mark mark_of(const CategoryChart& chart, std::size_t series, std::size_t row) {
  Mark mark{.look = look_in(chart, series)};
  if (row >= chart.series[series].entries.size()) {
    return mark;
  }
  const CategoryChart::Entry& entry = chart.series[series].entries[row];
  const Scale scale = scale_of(chart);
  const bool stacked = chart.style == Style::stacked_bars;
  mark.label = make_label(entry.label, kSmallFont);
  if (drawable(entry.value, scale) && (!stacked || *entry.value >= 0)) {
    mark.value = entry.value;
    if (!stacked && drawable(entry.low, scale) && drawable(entry.high, scale)) {
      mark.low = entry.low;
      mark.high = entry.high;
    }
  }
  return mark;
}

std::vector<Row> rows_of(const CategoryChart& chart) {
  std::vector<Row> rows(chart.categories.size());
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (std::size_t series = 0; series < chart.series.size(); ++series) {
      rows[row].push_back(mark_of(chart, series, row));
    }
  }
  return rows;
}

/// The marks that have a value, from left to right.
Row in_order(Row row) {
  std::erase_if(row, [](const Mark& mark) { return !mark.value; });
  std::ranges::sort(row, {}, [](const Mark& mark) { return *mark.value; });
  return row;
}

std::vector<LegendEntry> legend_of(const CategoryChart& chart) {
  std::vector<LegendEntry> entries;
  for (std::size_t i = 0; i < chart.series.size(); ++i) {
    const Look look = look_in(chart, i);
    const auto swatch = [look](Canvas& canvas, const Box& box) { canvas.bar(box, look); };
    entries.push_back(chart.style == Style::dots ? marker_entry(chart.series[i].name, look)
                                                 : LegendEntry{chart.series[i].name, 24, swatch});
  }
  return entries;
}

/// The value axis, and where bars start on it.
struct ValueAxis {
  Extent extent;
  double base = 0;
  std::optional<Rule> origin;
  double before = 0;  ///< Pixels that labels need at each end.
  double after = 0;
};

void make_room_for_labels(ValueAxis& axis, Style style, const std::vector<Row>& rows) {
  if (style == Style::dots) {
    axis.before = axis.after = 2 * kDotReach;
  }
  for (const Row& row : rows) {
    const auto shown =
        std::ranges::count_if(row, [](const Mark& mark) { return mark.value.has_value(); });
    for (const Mark& mark : row) {
      const double room = mark.label.width + 2 * kLabelGap + (style == Style::dots ? kDotReach : 0);
      const bool leftward =
          style == Style::dots ? shown > 1 : mark.value.value_or(axis.base) < axis.base;
      if (leftward) {
        axis.before = std::max(axis.before, room);
      }
      if (!leftward || style == Style::dots) {
        axis.after = std::max(axis.after, room);
      }
    }
  }
}

ValueAxis value_axis(const CategoryChart& chart, const std::vector<Row>& rows) {
  const bool stacked = chart.style == Style::stacked_bars;
  ValueAxis axis{Extent(scale_of(chart))};
  for (const Row& row : rows) {
    double total = 0;
    for (const Mark& mark : row) {
      total += mark.value.value_or(0);
      axis.extent.include(stacked && mark.value ? total : mark.value);
      axis.extent.include(mark.low);
      axis.extent.include(mark.high);
    }
  }
  if (axis.extent.empty()) {
    return axis;
  }
  if (chart.origin && drawable(chart.origin->at, axis.extent.scale())) {
    axis.origin = chart.origin;
    axis.extent.include(chart.origin->at);
  }
  if (axis.origin && !stacked) {
    axis.base = axis.origin->at;
  } else if (axis.extent.scale() == Scale::log) {
    // A logarithmic axis has no zero, so bars start at a power of ten well under the shortest.
    axis.base = std::pow(10, std::floor(std::log10(axis.extent.low() / 1.2)));
  }
  if (chart.style != Style::dots) {
    axis.extent.include(axis.base);
  }
  if (stacked) {
    axis.after = 1;  // Shares may add up to just under 100, which should still get its tick.
  } else {
    make_room_for_labels(axis, chart.style, rows);
  }
  return axis;
}

/// Draws the marks of one row around a middle line.
class RowPainter {
 public:
  RowPainter(Canvas& canvas, const Ruler& ruler, double left, double base)
      : canvas_(canvas), ruler_(ruler), left_(left), base_(base) {}

  [[nodiscard]] double height(Style style, const Row& row) const {
    if (style == Style::grouped_bars) {
      return static_cast<double>(row.size()) * kBarPitch;
    }
    if (style == Style::stacked_bars) {
      return kStackHeight;
    }
    const std::vector<double> rises = label_rises(in_order(row));
    return 2 * (kDotReach + (rises.empty() ? 0 : std::ranges::max(rises)));
  }

  void draw(Style style, const Row& row, double y) {
    if (style == Style::grouped_bars) {
      bars(row, y);
    } else if (style == Style::stacked_bars) {
      stack(row, y);
    } else {
      dots(in_order(row), y);
    }
    // A label such as "unknown" stands in for a row with nothing to draw.
    if (style != Style::grouped_bars && !row.empty() && in_order(row).empty()) {
      canvas_.text({left_ + kLabelGap, y}, row.front().label, Anchor::start, kMuted);
    }
  }

 private:
  static constexpr double kBarPitch = 14;
  static constexpr double kStackHeight = 20;

  [[nodiscard]] double x(double value) const { return left_ + ruler_.offset(value); }

  /// The pixels that a mark and its error bar cover.
  [[nodiscard]] std::pair<double, double> span(const Mark& mark, double reach) const {
    const double at = x(*mark.value);
    return std::minmax({at - reach, at + reach, x(mark.low.value_or(*mark.value)),
                        x(mark.high.value_or(*mark.value))});
  }

  void error_bar(const Mark& mark, double y) {
    if (mark.low) {
      canvas_.line({x(*mark.low), y}, {x(*mark.high), y}, {});
      for (const double end : {x(*mark.low), x(*mark.high)}) {
        canvas_.line({end, y - 4}, {end, y + 4}, {});
      }
    }
  }

  void bars(const Row& row, double middle) {
    double y = middle - static_cast<double>(row.size() + 1) * kBarPitch / 2;
    for (const Mark& mark : row) {
      y += kBarPitch;
      if (!mark.value) {
        canvas_.text({x(base_) + kLabelGap, y}, mark.label, Anchor::start, kMuted);
        continue;
      }
      const auto [from, to] = std::minmax({x(base_), x(*mark.value)});
      canvas_.bar({from, y - 6, to, y + 6}, mark.look);
      error_bar(mark, y);
      const auto [left, right] = span(mark, 0);
      if (*mark.value < base_) {
        canvas_.text({left - kLabelGap, y}, mark.label, Anchor::end);
      } else {
        canvas_.text({right + kLabelGap, y}, mark.label, Anchor::start);
      }
    }
  }

  void stack(const Row& row, double y) {
    double total = 0;
    for (const Mark& mark : row) {
      if (!drawable(total + mark.value.value_or(0), Scale::linear) || !mark.value) {
        continue;
      }
      const Box part{x(total), y - kStackHeight / 2, x(total + *mark.value), y + kStackHeight / 2};
      total += *mark.value;
      canvas_.bar(part, mark.look);
      if (mark.label.width > 0 && mark.label.width + 4 <= width_of(part)) {
        const Point at = centre_of(part);
        const double half = std::min(mark.label.width / 2 + 5, width_of(part) / 2);
        canvas_.rectangle({at.x - half, part.top, at.x + half, part.bottom}, mark.look.colour);
        canvas_.text(at, mark.label, Anchor::middle, ink_on(mark.look.colour));
      }
    }
  }

  /// The outer dots are labelled to the sides; those between them above, by these distances.
  [[nodiscard]] std::vector<double> label_rises(const Row& dots) const {
    std::vector<double> rises(dots.size());
    Lanes lanes;
    for (std::size_t i = 1; i + 1 < dots.size(); ++i) {
      if (const double half = dots[i].label.width / 2; half > 0) {
        const double at = x(*dots[i].value);
        rises[i] = static_cast<double>(lanes.take(at - half, at + half) + 1) * kBarPitch;
      }
    }
    return rises;
  }

  void dots(const Row& row, double y) {
    if (row.empty()) {
      return;
    }
    canvas_.line({x(*row.front().value), y}, {x(*row.back().value), y}, {"#9aa3ad", 1.5});
    auto [left, right] = span(row.front(), kDotReach);
    const std::vector<double> rises = label_rises(row);
    for (std::size_t i = 0; i < row.size(); ++i) {
      error_bar(row[i], y);
      canvas_.marker({x(*row[i].value), y}, kDotRadius, row[i].look);
      left = std::min(left, span(row[i], kDotReach).first);
      right = std::max(right, span(row[i], kDotReach).second);
      if (rises[i] > 0) {
        canvas_.text({x(*row[i].value), y - rises[i]}, row[i].label, Anchor::middle);
      }
    }
    if (row.size() > 1) {
      canvas_.text({left - 2, y}, row.front().label, Anchor::end);
    }
    canvas_.text({right + 2, y}, row.back().label, Anchor::start);
  }

  Canvas& canvas_;
  const Ruler& ruler_;
  double left_;
  double base_;
};

}  // namespace

Canvas draw(const CategoryChart& chart) {
  const std::vector<Row> rows = rows_of(chart);
  const ValueAxis axis = value_axis(chart, rows);
  const std::vector<Label> names = make_labels(chart.categories, {}, 320);
  std::vector<Label> notes = make_labels(chart.row_notes, {}, 220);
  notes.resize(rows.size());
  const Label notes_title =
      make_label(chart.row_notes_title, kBoldFont, std::max(widest(notes), 110.0));
  const double notes_width = std::max(widest(notes), notes_title.width);

  Box plot{.left = std::ceil(std::max(kLeastLeft, kMargin + widest(names) + 10))};
  plot.right = std::max(kChartWidth - std::max(32.0, notes_width + 24),
                        plot.left + axis.before + kLeastDataWidth + axis.after);
  const double right = plot.right + (notes_width > 0 ? notes_width + 16 : 0);
  const Ruler ruler(axis.extent, {width_of(plot), axis.before, axis.after});

  Canvas canvas;
  RowPainter painter(canvas, ruler, plot.left, axis.base);
  std::vector<double> edges{0};
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const double marks = axis.extent.empty() ? 0 : painter.height(chart.style, rows[i]);
    edges.push_back(edges.back() + std::max({marks, names[i].height, notes[i].height, 15.0}) +
                    kRowPadding);
  }
  const bool tall = edges.back() > kTallPlot;
  double top = draw_legend(canvas, legend_of(chart), std::min(plot.left, 200.0), kMargin);
  if (axis.origin) {
    top = draw_rule_labels(canvas, {*axis.origin}, ruler, plot.left, top);
  }
  canvas.text({right - 4, top + notes_title.height / 2}, notes_title, Anchor::end);
  plot.top = top + notes_title.height + (tall ? 20 : 2);
  plot.bottom = plot.top + std::max(edges.back(), 25.0);

  for (std::size_t i = 0; i < rows.size(); ++i) {
    const Box band{kMargin / 2, plot.top + edges[i], right, plot.top + edges[i + 1]};
    if (i % 2 == 0) {
      canvas.rectangle(band, kWash);
    }
    canvas.text({plot.left - 10, centre_of(band).y}, names[i], Anchor::end);
    canvas.text({right - 4, centre_of(band).y}, notes[i], Anchor::end);
  }
  draw_vertical_grid(canvas, ruler, plot);
  draw_bottom_axis(canvas, ruler, {chart.axis.title, axis.extent.scale()}, plot);
  if (axis.extent.empty()) {
    draw_no_data(canvas, plot);
    return canvas;
  }
  for (const Tick& tick : tall ? ruler.ticks() : std::vector<Tick>{}) {
    canvas.text({plot.left + ruler.offset(tick.value), plot.top - 10}, make_label(tick.label),
                Anchor::middle, kMuted);
  }
  for (std::size_t i = 0; i < rows.size(); ++i) {
    painter.draw(chart.style, rows[i], plot.top + (edges[i] + edges[i + 1]) / 2);
  }
  if (axis.origin) {
    const double x = plot.left + ruler.offset(axis.origin->at);
    canvas.line({x, plot.top}, {x, plot.bottom}, kRuleStroke);
  }
  return canvas;
}

}  // namespace pqledger::document::svg
