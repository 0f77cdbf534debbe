// Objects for the tests of bodies, contacts and crowds.
#pragma once

#include <gtest/gtest.h>

#include <string>

#include "butai/stage.hpp"

namespace butai::test {

/// Writes "+" for each Enter and "-" for each Exit with anything but the floor.
struct Probe : GameObject {
  std::string log;
  int stays = 0;
  Vec3 normal{};
  Vec3 point{};

  void OnCollisionEnter(const Contact& contact) override {
    if (contact.other.Name() == "Floor") return;
    log += '+';
    normal = contact.normal;
    point = contact.point;
  }
  void OnCollisionStay(const Contact& contact) override { stays += contact.other.Name() != "Floor" ? 1 : 0; }
  void OnCollisionExit(const Contact& contact) override { log += contact.other.Name() != "Floor" ? "-" : ""; }
};

inline Probe& AddFixed(Stage& stage, const Collider& collider, Vec3 position) {
  auto& probe = stage.AddGameObject<Probe>();
  probe.SetPosition(position);
  probe.AddComponent(collider);
  return probe;
}

inline Probe& AddMoving(Stage& stage, const Collider& collider, Vec3 position, const Body& body = {}) {
  Probe& probe = AddFixed(stage, collider, position);
  probe.AddComponent(body);
  return probe;
}

inline void StepFor(Stage& stage, int ticks, const Input& input = {}) {
  for (int tick = 0; tick < ticks; ++tick) stage.Step(input);
}

/// One of each kind, 0.8 m high.
inline std::array<Collider, 3> Characters() {
  return {Collider::Sphere(0.4f), Collider::Capsule(0.25f, 0.8f), Collider::Box({0.5f, 0.8f, 0.5f})};
}

}  // namespace butai::test
