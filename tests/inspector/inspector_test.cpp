#include <gtest/gtest.h>

#include <algorithm>

#include "butai/collision/queries.hpp"
#include "butai/fsm.hpp"
#include "butai/math/random.hpp"
#include "inspector/chart_layout.hpp"
#include "inspector/selection.hpp"
#include "world/debug_draw.hpp"

namespace butai::inspector {
namespace {

using collision::Shape;

TEST(Picking, FindsTheNearestObjectAndTinyOnesButNotTheVolumeRoundTheCamera) {
  const render::Viewpoint view({.eye = {0, 200, -200}}, 1280, 720);
  const ObjectSummary objects[] = {{1, "Floor", "", Shape::Box({0, -0.5f, 0}, {100, 1, 100})},
                                   {2, "Enemy", "", Shape::Sphere({0, 0.25f, 0}, 0.25f)},
                                   {3, "Roof", "", Shape::Box({20, 5, -5}, {10, 1, 10})},
                                   {4, "Hidden", "", Shape::Sphere({20, 0.25f, 0}, 0.25f)},
                                   {5, "Trigger", "", Shape::Sphere({}, 999)},
                                   {6, "Rules", "", Shape::Sphere({-20, 0, 0}, 0)}};
  const auto pick = [&](Vec3 at) { return PickObject(objects, view, view.ToPixel(at - view.eye) + Vec2{4, 0}); };
  EXPECT_EQ(pick({}), 2u);
  EXPECT_EQ(pick({20, 0, 0}), 3u);
  EXPECT_EQ(pick({-20, 0, 0}), 1u);
  EXPECT_EQ(pick({80, 0, 0}), std::nullopt);
}

TEST(Searching, MatchesEveryWordAgainstNameStateOrId) {
  const ObjectSummary objects[] = {{1, "Player"}, {12, "Enemy", "Found/Chase"}, {120, "Enemy", "Wait"}, {7, "番人"}};
  const auto search = [&](std::string_view query) {
    std::vector<ObjectId> ids;
    for (const ObjectSummary* object : SearchObjects(objects, query)) ids.push_back(object->id);
    return ids;
  };
  using Ids = std::vector<ObjectId>;
  EXPECT_EQ(search(" "), (Ids{1, 12, 120, 7}));
  EXPECT_EQ(search("eNe"), (Ids{12, 120}));
  EXPECT_EQ(search("chase  enemy"), Ids{12});
  EXPECT_EQ(search("12"), Ids{12});
  EXPECT_EQ(search("番"), Ids{7});
  EXPECT_EQ(search("dragon"), Ids{});
}

TEST(Markers, AnOutlineLiesOnItsShapeAndSpansIt) {
  const Quat turn = Euler({0.3f, 1, 2});
  for (const Shape& shape : {Shape::Sphere({1, 2, 3}, 2), Shape::Capsule({1, 2, 3}, 0.5f, 4, turn),
                             Shape::Box({1, 2, 3}, {1, 4, 2}, turn)}) {
    DrawList list;
    detail::AddOutline(list, shape, colors::kWhite);
    float top = 0;
    for (const DrawList::Line& line : list.Lines()) {
      EXPECT_NEAR(collision::Measure(Shape::Sphere(line.from, 0), shape).distance, 0, 1e-3f);
      top = std::max(top, Dot(line.from - shape.center, shape.rotation * kUp));
    }
    EXPECT_NEAR(top, 2, 0.02f);
  }
}

TEST(ChartLayout, NestsStatesAndGivesEachLabelARowAndEachArrowAFreeLane) {
  struct Owner {};
  Random random(5);
  for (int round = 0; round < 50; ++round) {
    const StateChart<Owner, int> built([&](ChartBuilder<Owner, int>& builder) {
      for (int id = 0; id < 8; ++id) {
        const auto state = builder.Add(id, std::to_string(id));
        if (id > 1 && random.Chance(0.6f)) state.In(random.Int(0, id - 1));
        for (int n = random.Int(0, 3); n > 0; --n) state.After(static_cast<float>(n), random.Int(0, 7));
      }
    });
    const fsm::Chart& chart = built;
    const ChartLayout layout(chart);
    ASSERT_EQ(layout.boxes.size(), 8u);
    ASSERT_EQ(layout.arrows.size(), chart.Transitions().size());
    std::vector<int> uses(layout.rows);
    for (const ChartLayout::Box& box : layout.boxes) {
      ++uses.at(box.row);
      const auto holds = [&](int row) { return row >= box.row && row < box.row + box.rows; };
      for (const ChartLayout::Box& other : layout.boxes)
        EXPECT_EQ(holds(other.row), chart.Contains(box.state, other.state));
      for (const ChartLayout::Arrow& arrow : layout.arrows) {
        EXPECT_EQ(holds(arrow.row), chart.Contains(box.state, chart.Transitions()[arrow.transition].from));
        EXPECT_EQ(arrow.targetRow == box.row, chart.Transitions()[arrow.transition].to == box.state);
      }
    }
    std::vector<int> laneUses(layout.rows * static_cast<std::size_t>(layout.lanes));
    for (const ChartLayout::Arrow& arrow : layout.arrows) {
      ++uses.at(arrow.row);
      for (int row = std::min(arrow.row, arrow.targetRow); row <= std::max(arrow.row, arrow.targetRow); ++row) {
        EXPECT_EQ(++laneUses.at(row * layout.lanes + arrow.lane), 1);
      }
    }
    EXPECT_EQ(uses, std::vector<int>(layout.rows, 1));
  }
}

}  // namespace
}  // namespace butai::inspector
