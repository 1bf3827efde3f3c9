#pragma once

#include <string>

#include "document/document.hpp"
#include "svg/canvas.hpp"

namespace pqledger::document::svg {

[[nodiscard]] Canvas draw(const LineChart& chart);
[[nodiscard]] Canvas draw(const CategoryChart& chart);
[[nodiscard]] Canvas draw(const ScatterChart& chart);
[[nodiscard]] Canvas draw(const RatioGrid& chart);
[[nodiscard]] Canvas draw(const RegionMap& chart);

/// The chart alone, for an HTML page. It has no ids, so any number can share a page.
[[nodiscard]] std::string inline_element(const Figure& figure);

}  // namespace pqledger::document::svg
