// A stage with a surface, and walkers whose every tick is watched.
#pragma once

#include <gtest/gtest.h>

#include <memory>
#include <string>
#include <vector>

#include "butai/stage.hpp"
#include "support/random_level.hpp"

namespace butai::test {

inline std::string TextOf(Vec3 v) {
  return std::to_string(v.x) + "," + std::to_string(v.y) + "," + std::to_string(v.z);
}

struct Walker : GameObject {
  Vec3 start{};
  Vec3 goal{};
  Handle<> target;
  bool hasGoal = true;
  bool hasLanded = false;
  float height = 0;
  std::vector<nav::LinkStep> entered;
  int linksLeft = 0;
  /// The most that it has fallen at once, except on a link.
  float longestFall = 0;
  float lastGroundHeight = 0;

  [[nodiscard]] Vec3 Feet() const { return Position() - kUp * (height / 2); }
  [[nodiscard]] Agent& GetAgent() { return GetComponent<Agent>(); }
  [[nodiscard]] NavStatus Status() const { return GetComponent<Agent>().GetStatus(); }
  [[nodiscard]] std::string Report() const {
    return std::string(ToString(Status())) + " at " + TextOf(Feet()) + " from " + TextOf(start) + " for " +
           TextOf(goal) + ", size " + std::to_string(GetComponent<Collider>().size.x / 2) + " by " +
           std::to_string(height) + ", fell " + std::to_string(longestFall) + ": " +
           std::string(GetComponent<Agent>().GetReason());
  }

  void OnUpdate(float /*dt*/) override {
    hasLanded = hasLanded || GetComponent<Body>().IsGrounded();
    if (hasGoal && hasLanded) target.IsNull() ? GetAgent().Navigate(goal) : GetAgent().Navigate(target);
  }
  void OnLateUpdate(float /*dt*/) override {
    const bool isOnLink =
        GetAgent().CurrentLink() || linksLeft < std::ssize(entered) || GetAgent().GetReason() == "crossing a link";
    if (GetComponent<Body>().IsGrounded() || isOnLink || !hasLanded) lastGroundHeight = Feet().y;
    // Getting down from a head that a link has led onto is no fall.
    if (const GameObject* ground = Find(GetComponent<Body>().Ground()); ground != nullptr && ground->As<Walker>())
      lastGroundHeight = ground->As<Walker>()->Feet().y;
    longestFall = std::max(longestFall, lastGroundHeight - Feet().y);
  }
  void OnEvent(const Event& event) override {
    if (const auto* link = event.As<Agent::LinkEntered>()) entered.push_back(link->link);
    linksLeft += event.As<Agent::LinkLeft>() != nullptr ? 1 : 0;
  }
};

class World {
 public:
  explicit World(StageOptions options = {}) : stage(std::move(options)) {}

  GameObject& AddSolid(const collision::Shape& shape) {
    GameObject& object = stage.AddGameObject();
    object.SetPosition(shape.center);
    object.SetRotation(shape.rotation);
    object.AddComponent(shape.kind == collision::ShapeKind::Box
                            ? Collider::Box(shape.halfSize * 2.0f)
                            : Collider::Capsule(shape.radius, 2 * (shape.radius + shape.halfSize.y)));
    return object;
  }
  GameObject& AddSolid(Vec3 low, Vec3 high) { return AddSolid(BoxBetween(low, high)); }
  void AddGeometry(const nav::Geometry& geometry) {
    for (const collision::Shape& shape : geometry.shapes) AddSolid(shape);
    stage.AddGameObject().AddComponent(MeshCollider{std::make_shared<collision::TriangleMesh>(geometry.triangles)});
  }

  NavSurface& Bake(const nav::SurfaceOptions& options = {}) {
    stepHeight_ = options.stepHeight;
    surface_ = stage.AddGameObject<NavSurface>(options);
    return Surface();
  }
  NavSurface& Bake(const RandomLevel& level) {
    AddGeometry(level.geometry);
    Bake(level.options);
    for (const nav::Link& link : level.links) Surface().AddLink(link);
    return Surface();
  }
  [[nodiscard]] NavSurface& Surface() const { return stage.Get(surface_); }

  Walker& Add(Vec3 from, Vec3 to, const nav::AgentProfile& size = {}, float speed = 4) {
    auto& walker = stage.AddGameObject<Walker>();
    walker.start = from;
    walker.goal = to;
    walker.height = std::max(size.height, 2 * size.radius);
    walker.lastGroundHeight = from.y;
    walker.SetPosition(from + kUp * (walker.height / 2 + 0.01f));
    walker.AddComponent(Collider::Capsule(size.radius, walker.height));
    walker.AddComponent(Body{.stepHeight = std::min(stepHeight_, size.stepHeight)});
    walker.AddComponent(Agent{.maxSpeed = speed, .links = size.links});
    walkers.emplace_back(walker);
    return walker;
  }
  /// Walkers then meet the level, but not each other.
  void PartWalkers() {
    for (const Handle<Walker> walker : walkers) {
      auto& collider = stage.Get(walker).GetComponent<Collider>();
      collider.layer = 2;
      collider.meets = kDefaultLayer;
    }
  }

  [[nodiscard]] int Count(NavStatus status) const {
    return static_cast<int>(
        std::ranges::count(walkers, status, [&](Handle<Walker> w) { return stage.Get(w).Status(); }));
  }
  void Run(float seconds) {
    for (const double end = stage.Time() + seconds; stage.Time() < end;) stage.Step();
  }
  /// True if all come to have this status within that time.
  bool RunUntil(NavStatus status, float seconds) {
    for (const double end = stage.Time() + seconds; stage.Time() < end;) {
      stage.Step();
      if (Count(status) == std::ssize(walkers)) return true;
    }
    return false;
  }

  Stage stage;
  std::vector<Handle<Walker>> walkers;

 private:
  Handle<NavSurface> surface_;
  float stepHeight_ = Body{}.stepHeight;
};

/// Ground of 40 by 20 m, and a bridge 3 m up along x = -8 to 8. A stair leads up to it from the west.
inline void AddBridgeLevel(World& world) {
  world.AddSolid({-20, -1, -10}, {20, 0, 10});
  world.AddSolid({-8, 2.75f, -1.5f}, {8, 3, 1.5f});
  for (int step = 1; step < 12; ++step) {
    const auto x = static_cast<float>(-8 - 0.4 * step);
    world.AddSolid({x, 0, -1.5f}, {x + 0.4f, 3 - 0.25f * static_cast<float>(step), 1.5f});
  }
}

}  // namespace butai::test
