// Characters that run and jump at random, and what must always hold for them.
#pragma once

#include <array>
#include <cstdlib>
#include <string>

#include "solids.hpp"

namespace butai::test {

inline constexpr float kMaxSinking = 0.02f;
inline constexpr Layers kRunnerLayer = 1 << 1;

/// BUTAI_WALKS in the environment, or else `quick`.
inline int WalksToRun(int quick) {
  const char* text = std::getenv("BUTAI_WALKS");  // NOLINT(concurrency-mt-unsafe)
  return text != nullptr ? std::stoi(text) : quick;
}

inline int RandomTickRate(Random& random) {
  constexpr std::array kRates{30, 30, 50, 60, 60, 90, 144, 240};
  return kRates[random.Int(0, kRates.size() - 1)];
}

/// From 1 to 30, as often below 5 as above.
inline float RandomSpeed(Random& random) { return random.Chance(0.1f) ? 30 : Exp(random.Float(0, 3.4f)); }

inline Collider RandomCharacter(Random& random) {
  const float width = random.Float(0.2f, 1.1f);
  const float height = random.Float(0.3f, 2);
  const int kind = random.Int(0, 2);
  Collider collider = kind == 0   ? Collider::Sphere(width / 2)
                      : kind == 1 ? Collider::Capsule(width / 2, height)
                                  : Collider::Box({width, height, random.Float(0.2f, 1.1f)});
  collider.layer = kRunnerLayer;
  return collider;
}

struct Runner : GameObject {
  float speed = 1;
  Vec2 direction{};
  Vec3 previous{};

  void OnUpdate(float dt) override {
    Random& random = GetRandom();
    previous = Position();
    if (direction == Vec2(0) || random.Chance(1.5f * dt)) direction = Normalize(random.InCircle());
    Body& body = GetComponent<Body>();
    body.velocity = FromGround(direction * speed, body.velocity.y);
    if (random.Chance(1.5f * dt)) body.Jump(random.Float(2, 10));
  }
};

/// Runners meet each other only if `jostles`.
inline Runner& AddRunner(Stage& stage, Random& random, Collider collider, Vec3 position, bool jostles) {
  auto& runner = stage.AddGameObject<Runner>();
  runner.speed = RandomSpeed(random);
  runner.SetPosition(position);
  collider.meets = jostles ? kAllLayers : ~kRunnerLayer;
  runner.AddComponent(collider);
  Body& body = runner.AddComponent(Body{});
  body.turnSpeed = random.Chance(0.7f) ? 14 : 0;
  body.restitution = random.Chance(0.1f) ? 0.8f : 0;
  return runner;
}

}  // namespace butai::test
