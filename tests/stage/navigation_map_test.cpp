#include <limits>

#include "butai/draw/draw_list.hpp"
#include "nav/grid_sharing.hpp"
#include "navigation_rig.hpp"
#include "support/misuse.hpp"

namespace butai::navigation::test {
namespace {

using collision::Shape;

int BlockedCells(const CellArea& area) {
  int blocked = 0;
  for (int y = 0; y < area.Height(); ++y) {
    for (int x = 0; x < area.Width(); ++x) blocked += area.Cost({x, y}) == nav::kWall ? 1 : 0;
  }
  return blocked;
}

int Baked(Vec3 origin, int width, int height, const std::vector<Shape>& walls) {
  OpenArea area({.origin = origin, .width = width, .height = height});
  area.SetWalls(walls);
  return BlockedCells(area);
}

std::vector<Shape> Arena(float floor, float side) {
  std::vector<Shape> shapes{Shape::Box({0, -0.5f, 0}, {floor, 1, floor})};
  for (const float at : {0.5f - side / 2, side / 2 - 0.5f}) {
    shapes.push_back(Shape::Box({0, 0.5f, at}, {side, 1, 1}));
    shapes.push_back(Shape::Box({at, 0.5f, 0}, {side, 1, 1}, Yaw(kPi / 2)));
  }
  return shapes;
}

TEST(CellArea, BakesTheLayoutsOfTheSamples) {
  std::vector<Shape> chase = Arena(50, 40);
  for (const float x : {-8.0f, 0.0f, 8.0f}) {
    chase.push_back(Shape::Box({x, 0.5f, 10.5f}, {4, 1, 1}));
    chase.push_back(Shape::Box({x + 2, 0.5f, 5.5f}, {4, 1, 1}));
  }
  EXPECT_EQ(Baked({-12, 0, 1}, 26, 16, chase), 24);

  std::vector<Shape> duel = Arena(20, 20);
  for (const Vec2 at : {Vec2{4, 2.5f}, {0, 2.5f}, {-4, 2.5f}, {4, -2.5f}, {-4, -2.5f}, {0, -3.5f}}) {
    duel.push_back(Shape::Box(FromGround(at, 0.5f), {2, 1, 1}));
  }
  EXPECT_EQ(Baked({-5, 0, -5}, 10, 10, duel), 12);

  std::vector<Shape> territory{Shape::Box({0, 0.25f, 7.5f}, {2, 0.5f, 1})};
  for (const float side : {-1.0f, 1.0f}) {
    territory.push_back(Shape::Box({side * 9.5f, 0.25f, 20}, {1, 0.5f, 40}));
    territory.push_back(Shape::Box({side * 8, 0.25f, 6.5f}, {2, 0.5f, 1}));
    territory.push_back(Shape::Box({side * 4.5f, 0.25f, 7}, {1, 0.5f, 2}));
  }
  EXPECT_EQ(Baked({-10, 0, 4}, 20, 7, territory), 24);
}

TEST(CellArea, BlocksTheCellsThatAShapeTrulyOverlaps) {
  for (int seed = 0; seed < 90; ++seed) {
    Random random(seed);
    const float size = random.Float(0.4f, 2);
    OpenArea area({.origin = {-7, 1, -6}, .width = 13, .height = 11, .cellSize = size});
    const Vec3 center = Vec3{0, 2, 0} + random.InSphere() * Vec3{6, 2, 6};
    const Quat turn = Euler(random.InSphere() * kPi);
    const Shape shapes[] = {Shape::Sphere(center, 2), Shape::Capsule(center, 0.4f, 12, turn),
                            Shape::Box(center, {14, 1, 0.3f}, turn)};
    const Shape& shape = shapes[seed % 3];
    area.SetWalls({&shape, 1});
    for (int i = 0; i < 13 * 11; ++i) {
      const nav::Cell cell{i % 13, i / 13};
      const float distance = Measure(Shape::Box(area.CenterOf(cell) + kUp, {size, 2, size}), shape).distance;
      if (distance > -0.02f && distance < 0) continue;
      ASSERT_EQ(area.Cost(cell) == nav::kWall, distance < 0) << "seed " << seed << ", cell " << i;
    }
  }
}

TEST(CellArea, LookUpsRoundDownAndIgnoreHeight) {
  const CellArea area({.origin = {-4, 1, -2}, .width = 8, .height = 4, .cellSize = 0.5f, .defaultCost = 3});
  EXPECT_EQ(area.CellAt({-3.9f, 50, -0.1f}), (nav::Cell{0, 3}));
  EXPECT_EQ(area.CellAt({-4.25f, 0, -2}), (nav::Cell{-1, 0}));
  EXPECT_EQ(area.CenterOf({1, 2}), Vec3(-3.25f, 1, -0.75f));
  EXPECT_TRUE(area.Contains({-4, -50, -2}));
  EXPECT_FALSE(area.Contains({0, 0, -1}));
  EXPECT_FALSE(area.Contains(Vec3{std::numeric_limits<float>::quiet_NaN()}));
  EXPECT_EQ(area.Cost({7, 3}), 3);
  EXPECT_EQ(area.Cost({8, 3}), nav::kWall);

  const WorldPath path = area.FindPath({-3.75f, 9, -1.25f}, {-0.25f, 9, -1.25f}, {.radius = 0.2f});
  EXPECT_EQ(path.status, nav::PathStatus::Found);
  EXPECT_EQ(path.points, (std::vector<Vec3>{{-3.75f, 1, -1.25f}, {-0.25f, 1, -1.25f}}));
  EXPECT_NEAR(path.cost, 3.5 * 3, 1e-3);
  EXPECT_NE(area.FindPath({-3, 0, -1}, {-1, 0, -1}, {.radius = 1.1f}).status, nav::PathStatus::Found);
  EXPECT_EQ(area.FindPath({-3, 0, -1}, {1, 0, -1}).status, nav::PathStatus::OutOfBounds);
}

TEST(CellArea, RefusesBadValuesAndStaysAsItWas) {
  EXPECT_MISUSE(CellArea({.cellSize = 0}), "cellSize");
  EXPECT_MISUSE(CellArea({.width = 0}), "sides");
  EXPECT_MISUSE(CellArea({.headroom = 0}), "headroom");
  OpenArea area({.width = 2, .height = 2});
  const std::uint64_t hash = area.CellHash();
  for (const int cost : {0, -2, 1 << 30}) EXPECT_MISUSE(area.SetCost({1, 1}, cost), "not a cost");
  EXPECT_MISUSE(area.Place(Vec3{std::numeric_limits<float>::infinity()}, {}), "origin");
  EXPECT_EQ(area.Cost({1, 1}), 1);
  EXPECT_EQ(area.CellHash(), hash);
}

std::map<const void*, std::size_t> TilesOf(const CellArea& area) {
  std::map<const void*, std::size_t> tiles;
  nav::detail::ListTiles(area.GetGrid(), tiles);
  return tiles;
}

TEST(CellArea, CopiesShareCellsUntilOneIsEdited) {
  OpenArea area(nav::Grid(4, 4, 2), {});
  const OpenArea copy = area;
  area.SetWalls({});
  EXPECT_EQ(TilesOf(area), TilesOf(copy));
  EXPECT_EQ(area.CellHash(), copy.CellHash());
  area.SetCost({3, 3}, 5);
  EXPECT_NE(TilesOf(area), TilesOf(copy));
  EXPECT_EQ(copy.Cost({3, 3}), 2);
  EXPECT_NE(area.CellHash(), copy.CellHash());
  EXPECT_NE(OpenArea(area.GetGrid(), {}).CellHash(), copy.CellHash());
}

TEST(CellArea, AnyRunOfEditsEqualsARebuild) {
  for (const nav::Cell size : {nav::Cell{1, 1}, {1, 200}, {37, 53}, {64, 64}, {65, 65}}) {
    Random random(size.y);
    const auto anyBox = [&] {
      const Vec3 center{random.Int(0, size.x), 0.5f, random.Int(0, size.y)};
      return Shape::Box(center, {random.Float(1, 30), 1, 3}, random.Chance(0.5f) ? kNoRotation : Yaw(center.z));
    };
    OpenArea area({.width = size.x, .height = size.y, .defaultCost = 2});
    std::vector<Shape> walls{anyBox(), anyBox(), anyBox()};
    std::vector<std::optional<Shape>> obstacles(6);
    area.SetWalls(walls);
    for (int edit = 0; edit < 40; ++edit) {
      const int id = random.Int(0, 5);
      if (const int kind = random.Int(0, 5); kind == 0) {
        walls[id / 2] = anyBox();
        area.Place(Flatten(random.InSphere()) * static_cast<float>(id % 2), walls);
      } else if (kind == 1) {
        obstacles[id].reset();
        area.DropObstacle(id);
      } else {
        obstacles[id] = anyBox();
        area.PutObstacle(id, *obstacles[id]);
      }
      std::vector<Shape> all = walls;
      for (const auto& obstacle : obstacles) {
        if (obstacle) all.push_back(*obstacle);
      }
      OpenArea rebuilt({.origin = area.Origin(), .width = size.x, .height = size.y, .defaultCost = 2});
      rebuilt.SetWalls(all);
      for (int i = 0; i < size.x * size.y; ++i) {
        ASSERT_EQ(area.Cost({i % size.x, i / size.x}), rebuilt.Cost({i % size.x, i / size.x})) << "edit " << edit;
      }
    }
  }
}

TEST(CellArea, DrawsAtThreeLevels) {
  OpenArea area({.width = 3, .height = 2});
  area.SetCost({2, 1}, nav::kWall);
  const auto drawn = [&](CellDrawing drawing) {
    DrawList list;
    area.SetDrawing(drawing);
    area.DrawCells(list, {});
    return list;
  };
  EXPECT_TRUE(drawn(CellDrawing::Nothing).Lines().empty());
  EXPECT_EQ(drawn(CellDrawing::Grid).Lines().size(), 4u + 3 + 2);
  EXPECT_TRUE(drawn(CellDrawing::Grid).Labels().empty());
  const DrawList costs = drawn(CellDrawing::Costs);
  ASSERT_EQ(costs.Labels().size(), 6u);
  EXPECT_EQ(costs.Labels().back().text, "2,1\n-1");
  area = OpenArea({.width = 300, .height = 300});
  EXPECT_LT(drawn(CellDrawing::Costs).Labels().size(), 1000u);
}

}  // namespace
}  // namespace butai::navigation::test
