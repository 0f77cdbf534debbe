// What must hold on any surface, checked on seeded random levels.
#include <gtest/gtest.h>

#include <map>
#include <queue>
#include <thread>

#include "butai/collision.hpp"
#include "nav/surface_locator.hpp"
#include "support/random_level.hpp"

namespace butai::nav::test {
namespace {

using butai::test::AnyOf;
using butai::test::CountOfLevels;
using butai::test::FreeSpots;
using butai::test::RandomLevel;
using butai::test::RandomProfile;
using detail::AgentMap;
using detail::NodeId;

// Plain Dijkstra, which reads only the floors' neighbours, their costs and the list of links. In metres.
std::map<NodeId, double> CostsFrom(const AgentMap& map, NodeId start) {
  std::multimap<NodeId, detail::LinkEdge> links;
  for (const detail::LinkEdge& link : map.Links()) links.emplace(link.from, link);
  const auto freeAfter = [&](NodeId node, int direction) {
    const NodeId next = node != detail::kNoNode ? map.Neighbour(node, direction % 8) : node;
    return next != detail::kNoNode && map.IsFree(next) ? next : detail::kNoNode;
  };
  std::map<NodeId, double> costs;
  std::priority_queue<std::pair<double, NodeId>, std::vector<std::pair<double, NodeId>>, std::greater<>> open;
  for (open.emplace(0, start); !open.empty();) {
    const auto [cost, node] = open.top();
    open.pop();
    if (!costs.emplace(node, cost).second) continue;
    for (int direction = 0; direction < 8; direction += 2) {
      const NodeId next = freeAfter(node, direction);
      if (next != detail::kNoNode) open.emplace(cost + map.CellSize() * map.StateOf(next).cost, next);
      const NodeId corner = freeAfter(next, direction + 2);
      if (corner != detail::kNoNode && corner == freeAfter(freeAfter(node, direction + 2), direction))
        open.emplace(cost + std::sqrt(2.0) * map.CellSize() * map.StateOf(corner).cost, corner);
    }
    for (auto [link, last] = links.equal_range(node); link != last; ++link)
      open.emplace(cost + link->second.cost * static_cast<double>(map.CellSize()) / 169, link->second.to);
  }
  return costs;
}

// A level with a list of edits, from which the same surface can be made in one go.
class EditedLevel {
 public:
  explicit EditedLevel(std::uint64_t seed) : level(seed), random_(seed, 5) {
    EXPECT_TRUE(surface.Bake(level.geometry, level.options));
    for (const Link& link : level.links) links_.emplace(surface.AddLink(link), link);
  }

  void Edit() {
    const int what = random_.Int(0, 6);
    if (what == 0) {
      const int cost = random_.Chance(0.2f) ? kWall : random_.Chance(0.9f) ? random_.Int(1, 6) : kMaxCost;
      costs_.emplace_back(RandomShape(8), cost);
      surface.SetCost(costs_.back().first, cost);
    } else if (what == 1 || (what == 2 && obstacles_.empty())) {
      const Geometry shape{.shapes = {RandomShape(4)}};
      obstacles_.emplace(surface.AddObstacle(shape), shape);
    } else if (what == 2 && random_.Chance(0.5f)) {
      surface.RemoveObstacle(obstacles_.extract(obstacles_.begin()).key());
    } else if (what == 2) {
      auto& [id, shape] = *obstacles_.rbegin();
      shape.shapes[0].center += random_.InSphere() * 2.0f;
      surface.MoveObstacle(id, shape);
    } else if (what == 3 && !links_.empty() && random_.Chance(0.4f)) {
      surface.SetLinkEnabled(links_.extract(links_.begin()).key(), false);
    } else if (what == 3) {
      const std::vector<Vec3> spots = FreeSpots(surface, {});
      const Vec3 from = AnyOf(random_, spots);
      const Link link{from, AnyOf(random_, spots), LinkKind::Teleport, random_.Chance(0.5f), random_.Float(0, 300)};
      links_.emplace(surface.AddLink(link), link);
    } else if (what == 4 && !level.geometry.shapes.empty()) {
      const collision::Aabb box = collision::Bounds(level.geometry.shapes.back());
      level.geometry.shapes.pop_back();
      EXPECT_TRUE(surface.Rebake(level.geometry, box));
    } else if (what == 5) {
      level.geometry.shapes.push_back(RandomShape(5));
      EXPECT_TRUE(surface.Rebake(level.geometry, collision::Bounds(level.geometry.shapes.back())));
    }
  }

  [[nodiscard]] Surface Rebuilt() const {
    Surface fresh;
    for (const auto& [area, cost] : costs_) fresh.SetCost(area, cost);
    for (const auto& [id, link] : links_) fresh.AddLink(link);
    EXPECT_TRUE(fresh.Bake(level.geometry, level.options));
    for (const auto& [id, shape] : obstacles_) fresh.AddObstacle(shape);
    return fresh;
  }

  RandomLevel level;
  Surface surface;

 private:
  collision::Shape RandomShape(float size) {
    const Vec3 center = level.origin + random_.InSphere() * Vec3(14, 3, 14);
    const Vec3 extent = Vec3(size / 2 + 0.1f) + random_.InSphere() * (size / 2);
    return collision::Shape::Box(center, extent, Yaw(random_.Float(0, kPi)));
  }

  Random random_;
  std::vector<std::pair<collision::Shape, int>> costs_;
  std::map<ObstacleId, Geometry> obstacles_;
  std::map<LinkId, Link> links_;
};

bool IsLink(const SurfacePath& path, std::size_t segment) {
  return std::ranges::count(path.links, segment, &PathLink::index) > 0;
}

TEST(SurfaceProperty, SearchesAndFieldsAgreeWithDijkstraUnderEdits) {
  int found = 0;
  int unreachable = 0;
  int linked = 0;
  SurfacePathFinder finder;
  SurfaceFlowField field;
  for (int seed = 0; seed < CountOfLevels(6); ++seed) {
    EditedLevel edited(seed);
    const Surface& surface = edited.surface;
    Random random(seed);
    const AgentProfile agent = RandomProfile(random);
    for (int round = 0; round < 4; ++round) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", round " << round);
      const AgentMap& map = *detail::SurfaceData::Of(surface).GetAgentMap(agent);
      const auto nodeAt = [&](Vec3 point) { return detail::SurfaceLocator(map).ExactPlace(point).node; };
      const std::vector<Vec3> spots = FreeSpots(surface, agent);
      const Vec3 from = AnyOf(random, spots);
      const std::map<NodeId, double> costs = CostsFrom(map, nodeAt(from));
      for (int query = 0; query < 25; ++query) {
        const Vec3 to = AnyOf(random, spots);
        const auto expected = costs.find(nodeAt(to));
        const SurfacePath path = finder.FindPath(surface, from, to, {.agent = agent, .smooth = false});
        ASSERT_EQ(path.status, expected != costs.end() ? PathStatus::Found : PathStatus::Unreachable);
        ASSERT_EQ(surface.IsReachable(from, to, agent), expected != costs.end());
        if (query == 0) {
          ASSERT_EQ(field.Build(surface, to, agent), PathStatus::Found);
          const std::optional<SurfaceFlow> flow = field.Sample(surface, from);
          ASSERT_EQ(flow.has_value(), expected != costs.end());
          if (flow) ASSERT_NEAR(flow->cost, expected->second, 1e-4 * expected->second + 1e-3);
        }
        unreachable += expected == costs.end() ? 1 : 0;
        if (expected == costs.end()) continue;
        ++found;
        linked += path.links.empty() ? 0 : 1;
        ASSERT_NEAR(path.cost, expected->second, 1e-4 * expected->second + 1e-3);

        // Cut into small budgets, and pulled tight.
        const SurfacePath* smooth = &finder.FindPath(surface, from, to, {.agent = agent, .maxNodes = 3});
        while (smooth->status == PathStatus::OutOfBudget) smooth = &finder.Resume(3);
        ASSERT_EQ(smooth->status, PathStatus::Found);
        ASSERT_LT(Distance(smooth->points.front(), from) + Distance(smooth->points.back(), to), 0.01f);
        if (map.IsUniform()) ASSERT_LE(smooth->cost, path.cost * 1.0001 + 1e-3);
        for (const SurfacePath* each : {&path, smooth}) {
          for (std::size_t i = 0; i + 1 < each->points.size(); ++i)
            ASSERT_TRUE(IsLink(*each, i) || surface.IsClear(each->points[i], each->points[i + 1], agent)) << i;
        }
      }
      for (int edit = 0; edit < 3; ++edit) edited.Edit();
    }
  }
  EXPECT_GT(found, 200);
  EXPECT_GT(unreachable, 10);
  EXPECT_GT(linked, 20);
}

TEST(SurfaceProperty, AnyRunOfEditsEqualsARebuildAndLeavesCopiesAlone) {
  SurfacePathFinder finder;
  for (int seed = 100; seed < 100 + CountOfLevels(6); ++seed) {
    SCOPED_TRACE(seed);
    EditedLevel edited(seed);
    Random random(seed);
    const AgentProfile agent = RandomProfile(random);
    const Surface snapshot = edited.surface;
    const std::uint64_t hash = snapshot.Hash();
    const float area = snapshot.WalkableArea(agent);
    for (int edit = 0; edit < 12; ++edit) {
      edited.Edit();
      if (random.Chance(0.7f)) edited.surface.Prepare(agent);
    }
    const Surface rebuilt = edited.Rebuilt();
    ASSERT_EQ(edited.surface.Hash(), rebuilt.Hash());
    ASSERT_NE(edited.surface.Hash(), hash);
    ASSERT_EQ(snapshot.Hash(), hash);
    ASSERT_EQ(snapshot.WalkableArea(agent), area);
    const std::vector<Vec3> spots = FreeSpots(rebuilt, agent);
    ASSERT_TRUE(FreeSpots(edited.surface, agent) == spots);
    ASSERT_EQ(edited.surface.Links(agent).size(), rebuilt.Links(agent).size());
    for (int query = 0; query < 30; ++query) {
      const Vec3 from = AnyOf(random, spots) + random.InSphere() * 0.5f;
      const Vec3 to = AnyOf(random, spots) + random.InSphere() * 0.5f;
      const SurfacePath path = finder.FindPath(edited.surface, from, to, {.agent = agent, .partial = true});
      const SurfacePath& other = finder.FindPath(rebuilt, from, to, {.agent = agent, .partial = true});
      ASSERT_EQ(path.status, other.status);
      ASSERT_EQ(path.nodes, other.nodes);
      ASSERT_TRUE(path.points == other.points);
    }
  }
}

// The collision module is the judge here: it knows nothing of cells.
TEST(SurfaceProperty, ARouteKeepsTheAgentClearOfTheGeometryAndOverTheGround) {
  SurfacePathFinder finder;
  int checked = 0;
  for (int seed = 200; seed < 200 + CountOfLevels(6); ++seed) {
    const RandomLevel level(seed);
    Surface surface;
    ASSERT_TRUE(surface.Bake(level.geometry));
    const collision::TriangleMesh mesh(level.geometry.triangles);
    const auto touches = [&](const collision::Shape& probe) {
      return mesh.Measure(probe) || std::ranges::any_of(level.geometry.shapes, [&](const collision::Shape& shape) {
               return collision::Overlaps(probe, shape);
             });
    };
    Random random(seed);
    const AgentProfile agent{random.Float(0.2f, 0.6f), 2.2f};
    const std::vector<Vec3> spots = FreeSpots(surface, agent);
    for (int query = 0; query < 10; ++query) {
      const Vec3 from = AnyOf(random, spots);
      const SurfacePath& path =
          finder.FindPath(surface, from, AnyOf(random, spots), {.agent = agent, .groundTolerance = 0.05f});
      for (std::size_t i = 1; i < path.points.size(); ++i) {
        for (const float part : {0.0f, 0.3f, 0.7f}) {
          const Vec3 feet = Lerp(path.points[i - 1], path.points[i], part);
          SCOPED_TRACE(testing::Message() << "seed " << seed << " at " << feet.x << "," << feet.y << "," << feet.z);
          // A crack that is narrower than a cell is walked over.
          ASSERT_TRUE(touches(collision::Shape::Capsule(feet, surface.Options().cellSize / 2, 1)));
          // Above all that the ground within its radius can rise to.
          ASSERT_FALSE(touches(collision::Shape::Sphere(feet + kUp * 1.5f, agent.radius - 0.01f)));
          ++checked;
        }
      }
    }
  }
  EXPECT_GT(checked, 500);
}

TEST(SurfaceProperty, FollowingAFieldArrivesAtAboutItsCost) {
  SurfaceFlowField field;
  int arrived = 0;
  for (int seed = 300; seed < 300 + CountOfLevels(6); ++seed) {
    SCOPED_TRACE(seed);
    EditedLevel edited(seed);
    for (int edit = 0; edit < seed % 3 * 4; ++edit) edited.Edit();
    Random random(seed);
    const AgentProfile agent = RandomProfile(random);
    const std::vector<Vec3> spots = FreeSpots(edited.surface, agent);
    ASSERT_EQ(field.Start(edited.surface, AnyOf(random, spots), agent), PathStatus::Found);
    while (!field.IsComplete()) ASSERT_LE(field.Advance(500), 500);
    for (int walk = 0; walk < 30; ++walk) {
      Vec3 at = AnyOf(random, spots);
      std::optional<SurfaceFlow> flow = field.Sample(edited.surface, at);
      ASSERT_EQ(flow.has_value(), edited.surface.IsReachable(at, field.End(), agent));
      if (!flow) continue;
      const float cost = flow->cost;
      float walked = 0;
      for (int steps = 0; at != field.End(); ++steps) {
        ASSERT_LT(steps, 2000);
        ASSERT_TRUE(edited.surface.IsClear(at, flow->target, agent));
        walked += Distance(ToGround(at), ToGround(flow->target));
        at = flow->link ? flow->link->to : flow->target;
        const float before = flow->cost;
        flow = field.Sample(edited.surface, at);
        ASSERT_TRUE(flow && flow->cost <= before);
      }
      ASSERT_LE(walked, 1.02f * cost + 1.5f);
      ++arrived;
    }
  }
  EXPECT_GT(arrived, 60);
}

TEST(SurfaceProperty, ThreadsThatShareASurfaceGetTheSameRoutes) {
  const RandomLevel level(3);
  const auto lengthsOn = [&](const Surface& surface) {
    SurfacePathFinder finder;
    Random random(1);
    std::vector<float> lengths;
    for (int query = 0; query < 60; ++query) {
      const Vec3 from = level.origin + Flatten(random.InSphere()) * 12.0f;
      const Vec3 to = level.origin + Flatten(random.InSphere()) * 12.0f;
      lengths.push_back(finder.FindPath(surface, from, to, {.agent = {0.2f + 0.1f * (query % 3)}}).Length());
    }
    return lengths;
  };
  Surface alone;
  Surface shared;
  ASSERT_TRUE(alone.Bake(level.geometry, level.options));
  ASSERT_TRUE(shared.Bake(level.geometry, level.options));
  std::vector<float> other;
  std::thread helper([&] { other = lengthsOn(shared); });
  const std::vector<float> own = lengthsOn(shared);
  helper.join();
  EXPECT_EQ(own, lengthsOn(alone));
  EXPECT_EQ(other, own);
  EXPECT_GT(std::ranges::max(own), 10);
}

}  // namespace
}  // namespace butai::nav::test
