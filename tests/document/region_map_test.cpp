#include <string>

#include <gmock/gmock.h>

#include "svg/figure.hpp"

namespace pqledger::document::svg {
namespace {

std::size_t occurrences(const std::string& text, const std::string& part) {
  std::size_t count = 0;
  for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) {
    ++count;
  }
  return count;
}

RegionMap three_by_two() {
  return {.x = {"Across", {"a", "b", "c"}},
          .y = {"Up", {"d", "e"}},
          .regions = {"first", "absent", "third"},
          .cells = {0, 0, 2, 0, 2, 2},
          .mark_label = "own point"};
}

TEST(RegionMaps, TellRegionsApartByShapeAndBorder) {
  const std::string svg = draw(three_by_two()).elements();
  EXPECT_EQ(occurrences(svg, "<circle"), 4U);               // Three cells and the legend.
  EXPECT_EQ(occurrences(svg, "Z\" fill="), 4U);             // As many squares.
  EXPECT_EQ(occurrences(svg, "stroke-width=\"1.5\""), 3U);  // A step of three edges.
  EXPECT_THAT(svg, testing::HasSubstr("third"));
  EXPECT_THAT(svg, testing::Not(testing::HasSubstr("absent")));
}

TEST(RegionMaps, MarkOnlyAPointOnTheMap) {
  RegionMap map = three_by_two();
  map.mark = {2, 0.5};
  EXPECT_THAT(draw(map).elements(), testing::HasSubstr("own point"));
  map.mark = {3, 0.5};
  EXPECT_THAT(draw(map).elements(), testing::Not(testing::HasSubstr("own point")));
}

TEST(RegionMaps, KeepLabelsApartAndRefuseRaggedCells) {
  RegionMap map = three_by_two();
  map.x.labels.assign(200, "158.5 Mbit/s");
  map.y.labels.assign(200, "1.585 MB");
  EXPECT_THAT(draw(map).elements(), testing::HasSubstr("No data to show"));
  map.cells.assign(40'000, 0);
  const Canvas canvas = draw(map);
  const std::vector<Box>& boxes = canvas.text_boxes();
  ASSERT_GT(boxes.size(), 12U);
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    EXPECT_GE(boxes[i].left, 0);
    for (std::size_t j = 0; j < i; ++j) {
      EXPECT_FALSE(overlap(boxes[i], boxes[j])) << i << " and " << j;
    }
  }
}

}  // namespace
}  // namespace pqledger::document::svg
