// A stage with a floor, a map and walkers, who meet walls but not each other. Lengths are given in cells, so that
// one test runs at any scale.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include "butai/stage.hpp"
#include "systems/navigation/follower_state.hpp"

namespace butai::navigation::walk_test {

struct Stroller : GameObject {
  Handle<CellMap> map;
  Vec3 goal{};
  Handle<> target;
  /// In cells, each times the cost of its ground.
  float walked = 0;
  int bumps = 0;
  Vec3 last{};

  void OnUpdate(float /*dt*/) override {
    last = Position();
    target.IsNull() ? GetComponent<Agent>().Navigate(goal) : GetComponent<Agent>().Navigate(target);
  }
  void OnLateUpdate(float /*dt*/) override {
    const CellMap& cells = Get(map);
    const int cost = std::max(cells.Cost(cells.CellAt(Position())), 1);
    walked += Length(Flatten(Position() - last)) / cells.CellSize() * static_cast<float>(cost);
  }
  void OnCollisionEnter(const Contact& contact) override { bumps += contact.other.Name() == "Floor" ? 0 : 1; }
};

class Yard {
 public:
  Yard(int width, int height, float cellSize = 1, std::initializer_list<nav::CellRect> walls = {})
      : origin_(cellSize == 1 ? Vec2{} : Vec2{-37.25f, -11.5f}), scale_(cellSize) {
    AddFloor(stage, {1000, 1000});
    map = stage.AddGameObject<CellMap>(
        CellMapOptions{.origin = FromGround(origin_), .width = width, .height = height, .cellSize = cellSize});
    for (const nav::CellRect wall : walls) AddWall(wall);
  }

  [[nodiscard]] CellMap& Map() const { return stage.Get(map); }
  [[nodiscard]] Stroller& Get(std::size_t i = 0) const { return stage.Get(walkers[i]); }
  [[nodiscard]] Agent& AgentOf(std::size_t i = 0) const { return Get(i).GetComponent<Agent>(); }
  [[nodiscard]] NavStatus StatusOf(std::size_t i = 0) const { return AgentOf(i).GetStatus(); }
  [[nodiscard]] MoveMode ModeOf() const { return static_cast<MoveMode>(AgentOf().internal.steerTarget.mode); }
  [[nodiscard]] Vec2 ToWorld(Vec2 cells) const { return origin_ + cells * scale_; }
  [[nodiscard]] Vec2 ToCells(Vec2 world) const { return (world - origin_) / scale_; }
  [[nodiscard]] Vec2 At(std::size_t i = 0) const { return ToCells(ToGround(Get(i).Position())); }
  [[nodiscard]] std::vector<Vec2> RouteOf() const {
    std::vector<Vec2> points;
    for (const Vec3 point : butai::RouteOf(Get())) points.push_back(ToCells(ToGround(point)));
    return points;
  }

  void AddWall(nav::CellRect cells) {
    const Vec2 size{cells.width, cells.height};
    lastWall_ = AddBox(stage, {.size = FromGround(size * scale_, 60),
                               .position = FromGround(ToWorld(Vec2{cells.x, cells.y} + size / 2.0f))});
    Map().Bake();
  }
  void RemoveLastWall() const {
    stage.Get(lastWall_).Destroy();
    Map().Bake();
  }

  /// With a `stopDistance` it follows an object, and otherwise goes to a point.
  void Add(Vec2 from, Vec2 to, float radius = 0.4f, float stopDistance = 0) {
    auto& walker = stage.AddGameObject<Stroller>();
    walkers.emplace_back(walker);
    walker.map = map;
    walker.goal = FromGround(ToWorld(to));
    walker.SetPosition(FromGround(ToWorld(from), radius * scale_));
    Collider& collider = walker.AddComponent(Collider::Sphere(radius * scale_));
    collider.layer = 2;
    collider.meets = kDefaultLayer;
    walker.AddComponent(Agent{.map = map,
                              .maxSpeed = 4 * scale_,
                              .acceleration = 30 * scale_,
                              .slowingDistance = 1.3f * scale_,
                              .stoppingGap = (stopDistance - radius) * scale_});
    if (stopDistance == 0) return;
    if (target_.IsNull()) target_ = stage.AddGameObject();
    stage.Get(target_).SetPosition(walker.goal);
    walker.target = target_;
  }
  void Clear() {
    for (const Handle<Stroller> walker : std::exchange(walkers, {})) stage.Get(walker).Destroy();
  }
  void SendAll(Vec2 to) const {
    for (const Handle<Stroller> walker : walkers) stage.Get(walker).goal = FromGround(ToWorld(to));
  }

  void Run(int ticks) {
    for (int tick = 0; tick < ticks; ++tick) stage.Step();
  }
  /// True if all come to have this status within so many ticks.
  bool RunUntil(NavStatus status, int ticks) {
    const auto hasIt = [&](Handle<Stroller> w) { return stage.Get(w).GetComponent<Agent>().GetStatus() == status; };
    for (int tick = 0; tick < ticks; ++tick) {
      stage.Step();
      if (std::all_of(walkers.begin(), walkers.end(), hasIt)) return true;
    }
    return false;
  }

  Stage stage;
  Handle<CellMap> map;
  std::vector<Handle<Stroller>> walkers;

 private:
  Vec2 origin_;
  float scale_;
  Handle<> lastWall_;
  Handle<> target_;
};

}  // namespace butai::navigation::walk_test
