// Walks round bodies with inertia by the router's courses, and collides them with walls but not with each other.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>

#include <thread>
#include <vector>

#include "butai/collision.hpp"
#include "butai/math.hpp"
#include "butai/stage/cell_area.hpp"
#include "stage/navigation/router.hpp"

namespace butai::navigation::test {

struct OpenArea : CellArea {
  using CellArea::CellArea;
  using CellArea::CellHash;
  using CellArea::DrawCells;
  using CellArea::DropObstacle;
  using CellArea::GetGround;
  using CellArea::Place;
  using CellArea::PutObstacle;
  using CellArea::SetWalls;
  using CellArea::TakeGround;
};

struct Walker {
  Goal goal;
  Course course;
  Vec2 velocity{};
  float topSpeed = 4;
  /// In cells, each times the cost of its ground.
  float walked = 0;
  int bumps = 0;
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
  [[nodiscard]] NavStatus StatusOf(std::size_t i = 0) const { return walkers[i].course.status; }
  [[nodiscard]] std::size_t Count(NavStatus status) const {
    return std::count_if(walkers.begin(), walkers.end(), [&](const Walker& w) { return w.course.status == status; });
  }

  [[nodiscard]] collision::Shape BoxOver(nav::CellRect cells) const {
    const Vec2 size{cells.width, cells.height};
    return collision::Shape::Box(FromGround(ToWorld(Vec2{cells.x, cells.y} + size / 2.0f)),
                                 FromGround(size * area.CellSize(), 20));
  }
  void AddWall(nav::CellRect cells) {
    walls_.push_back(BoxOver(cells));
    Bake();
  }
  void RemoveLastWall() {
    walls_.pop_back();
    Bake();
  }

  Walker& Add(Vec2 from, Vec2 to, float radius = 0.4f, float stopDistance = 0) {
    const float scale = area.CellSize();
    walkers.push_back({.goal = {true, nullptr, 0, ToWorld(from), ToWorld(to), radius * scale, stopDistance * scale},
                       .course = {},
                       .topSpeed = 4 * scale});
    return walkers.back();
  }
  void SendAll(Vec2 to) {
    for (Walker& walker : walkers) walker.goal.point = ToWorld(to);
  }

  /// Navigation alone.
  void Serve(int threads = 1) {
    const Ground ground = area.TakeGround(1);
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
    const Ground ground = area.GetGround(1);
    Goal goal = walkers[i].goal;
    goal.ground = &ground;
    std::vector<Vec2> points = router.Trace(goal, walkers[i].course);
    for (Vec2& point : points) point = ToCells(point);
    return points;
  }

  OpenArea area;
  std::vector<Walker> walkers;
  Router router;
  Router::Scratch scratch;

 private:
  struct Crowd {
    std::vector<Walker>& walkers;
    const Ground& ground;
    int threads;

    [[nodiscard]] std::size_t size() const { return walkers.size(); }
    [[nodiscard]] Goal GoalOf(std::size_t i) const {
      Goal goal = walkers[i].goal;
      goal.ground = &ground;
      return goal;
    }
    [[nodiscard]] Course& CourseOf(std::size_t i) const { return walkers[i].course; }
    static void Publish(std::size_t /*i*/, const Course& /*course*/) {}
    template <class Visit>
    void ForEachRange(Visit visit) const {
      std::vector<std::thread> helpers;
      helpers.reserve(threads - 1);
      for (int t = 1; t < threads; ++t) helpers.emplace_back(visit, size() * t / threads, size() * (t + 1) / threads);
      visit(0, size() / threads);
      for (std::thread& helper : helpers) helper.join();
    }
  };

  void Bake() {
    area.SetWalls(walls_);
    std::vector<collision::Aabb> bounds(walls_.size());
    std::transform(walls_.begin(), walls_.end(), bounds.begin(), collision::Bounds);
    tree_ = collision::AabbTree(bounds);
  }

  void Move(Walker& walker) const {
    constexpr float kTick = 1.0f / 60;
    Goal& goal = walker.goal;
    const float acceleration = 8 * walker.topSpeed;
    const float speed = std::min(walker.topSpeed, 6 * walker.course.remaining);
    const Vec2 wanted = Normalize(walker.course.steerAt - goal.position) * speed;
    walker.velocity += ClampLength(wanted - walker.velocity, acceleration * kTick);
    if (!IsFinite(goal.position)) return;

    const Vec2 before = goal.position;
    const int steps = 1 + static_cast<int>(Length(walker.velocity) * kTick / goal.radius);
    for (int step = 0; step < steps; ++step) {
      goal.position += walker.velocity * (kTick / static_cast<float>(steps));
      const auto body = [&] { return collision::Shape::Sphere(FromGround(goal.position), goal.radius); };
      tree_.Query(Bounds(body()), [&](std::uint32_t index) {
        const collision::Proximity contact = Measure(body(), walls_[index]);
        // A buried body is left to navigation.
        if (contact.distance >= 0 || contact.distance < -goal.radius) return;
        const Vec2 normal = ToGround(contact.normal);
        goal.position -= normal * contact.distance;
        walker.velocity -= normal * std::min(Dot(normal, walker.velocity), 0.0f);
        ++walker.bumps;
      });
    }
    const int cost = std::max(area.Cost(area.CellAt(FromGround(goal.position))), 1);
    walker.walked += Distance(before, goal.position) / area.CellSize() * static_cast<float>(cost);
  }

  std::vector<collision::Shape> walls_;
  collision::AabbTree tree_;
};

}  // namespace butai::navigation::test
