// Runs the router with no stage, for tests of its budgets: each walker is a point that goes where it is told.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>

#include <thread>
#include <vector>

#include "butai/collision.hpp"
#include "butai/math.hpp"
#include "butai/stage/cell_area.hpp"
#include "systems/navigation/router.hpp"

namespace butai::navigation::test {

struct OpenArea : CellArea {
  using CellArea::CellArea;
  using CellArea::CellHash;
  using CellArea::DrawCells;
  using CellArea::DropObstacle;
  using CellArea::GetView;
  using CellArea::Place;
  using CellArea::PutObstacle;
  using CellArea::SetWalls;
  using CellArea::TakeView;
};

struct Walker {
  MoveRequest goal;
  NavAgent navAgent;
};

/// Its callers give every length in cells, so that one test runs at any scale. A copy is a snapshot.
class Rig {
 public:
  Rig(int width, int height, float cellSize = 1)
      : area({.origin = cellSize == 1 ? Vec3{} : Vec3{-37.25f, 0, -11.5f},
              .width = width,
              .height = height,
              .cellSize = cellSize}) {}

  [[nodiscard]] Vec2 ToWorld(Vec2 cells) const { return ToGround(area.Origin()) + cells * area.CellSize(); }
  [[nodiscard]] Vec2 ToCells(Vec2 world) const { return (world - ToGround(area.Origin())) / area.CellSize(); }
  [[nodiscard]] Vec2 At(std::size_t i = 0) const { return ToCells(walkers[i].goal.position); }
  [[nodiscard]] NavStatus StatusOf(std::size_t i = 0) const { return walkers[i].navAgent.status; }
  [[nodiscard]] std::size_t Count(NavStatus status) const {
    return std::count_if(walkers.begin(), walkers.end(), [&](const Walker& w) { return w.navAgent.status == status; });
  }

  [[nodiscard]] collision::Shape BoxOver(nav::CellRect cells) const {
    const Vec2 size{cells.width, cells.height};
    return collision::Shape::Box(FromGround(ToWorld(Vec2{cells.x, cells.y} + size / 2.0f)),
                                 FromGround(size * area.CellSize(), 20));
  }

  Walker& Add(Vec2 from, Vec2 to, float radius = 0.4f, float stopDistance = 0) {
    const float scale = area.CellSize();
    walkers.push_back(
        {.goal = {true, nullptr, 0, ToWorld(from), ToWorld(to), radius * scale, stopDistance * scale}, .navAgent = {}});
    return walkers.back();
  }
  void SendAll(Vec2 to) {
    for (Walker& walker : walkers) walker.goal.point = ToWorld(to);
  }

  /// Navigation alone.
  void Serve(int threads = 1) {
    const MapView ground = area.TakeView(1);
    Crowd crowd{walkers, ground, threads};
    router.Step(crowd, {&ground, 1}, scratch);
  }
  void Run(int ticks, int threads = 1) {
    for (int tick = 0; tick < ticks; ++tick) {
      Serve(threads);
      for (Walker& walker : walkers) Move(walker);
    }
  }
  /// True if all come to have this status within so many ticks.
  bool RunUntil(NavStatus status, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
      Run(1);
      if (Count(status) == walkers.size()) return true;
    }
    return false;
  }

  [[nodiscard]] std::vector<Vec2> RouteOf(std::size_t i = 0) const {
    const MapView ground = area.GetView(1);
    MoveRequest goal = walkers[i].goal;
    goal.map = &ground;
    std::vector<Vec2> points;
    for (const Vec3 point : router.Trace(goal, walkers[i].navAgent)) points.push_back(ToCells(ToGround(point)));
    return points;
  }

  OpenArea area;
  std::vector<Walker> walkers;
  Router router;
  Router::Scratch scratch;

 private:
  struct Crowd {
    std::vector<Walker>& walkers;
    const MapView& ground;
    int threads;

    [[nodiscard]] std::size_t size() const { return walkers.size(); }
    [[nodiscard]] MoveRequest RequestOf(std::size_t i) const {
      MoveRequest goal = walkers[i].goal;
      goal.map = &ground;
      return goal;
    }
    [[nodiscard]] NavAgent& NavAgentOf(std::size_t i) const { return walkers[i].navAgent; }
    static void Publish(std::size_t /*i*/, const NavAgent& /*navAgent*/) {}
    template <class Visit>
    void ForEachToUpdate(std::uint32_t /*tick*/, bool /*regroups*/, Visit visit) const {
      const auto visitShare = [&](int thread) {
        for (std::size_t i = 0; i < size(); ++i) {
          if (static_cast<int>(i / PathRequests::kChunkSize) % threads == thread) visit(i);
        }
      };
      std::vector<std::thread> helpers;
      helpers.reserve(threads - 1);
      for (int thread = 1; thread < threads; ++thread) helpers.emplace_back(visitShare, thread);
      visitShare(0);
      for (std::thread& helper : helpers) helper.join();
    }
  };

  void Move(Walker& walker) const {
    const float step = std::min(area.CellSize() * 4 / 60, walker.navAgent.remaining);
    walker.goal.position += ClampLength(walker.navAgent.steerPoint - walker.goal.position, step);
  }
};

}  // namespace butai::navigation::test
