// Each level asks the same: light every beacon, which opens the door to the way out.
#pragma once

#include "gates.hpp"

namespace quest {

// Sent to each object that has the tag "BeaconWatcher".
struct BeaconLit {
  bool wasLast = false;
};

// Sent to the director.
struct LevelCleared {};

// It catches while the hero stays in its ring, and keeps what it has gained.
class Beacon : public Placed {
 public:
  static constexpr float kRing = 2;

  Beacon(Vec3 at, float secondsToLight) : Placed(at), secondsToLight_(secondsToLight) {}
  void OnCreate() override;
  void OnUpdate(float dt) override;
  void OnDraw(DrawList& list) const override;
  void Describe(Fields& fields) const override { fields.Add("kindled", kindled_); }
  [[nodiscard]] bool IsLit() const { return kindled_ >= 1; }

 private:
  void Ignite();

  float secondsToLight_;
  float kindled_ = 0;
};

class Door : public Barrier {
 public:
  Door(Vec3 at, float heading) : Barrier(at, heading, "door.glb") {}
  void OnCreate() override;
  void OnEvent(const Event& event) override;
};

// Ends a level when the hero steps on it.
class Exit : public Placed {
 public:
  using Placed::Placed;
  void OnCreate() override;
  void OnCollisionEnter(const Contact& contact) override;
  void OnDraw(DrawList& list) const override;
};

// Ends the last level when the hero strikes it.
class Bell : public Placed {
 public:
  using Placed::Placed;
  void OnCreate() override;
  void OnEvent(const Event& event) override;
  void OnDraw(DrawList& list) const override;
};

}  // namespace quest
