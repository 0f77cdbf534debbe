// Any lever swaps all the gates: red ones start shut, and blue ones open.
#pragma once

#include "rules.hpp"

namespace quest {

// One cell's width of something that sinks into the floor to open. Routes follow it at once.
class Barrier : public Placed {
 public:
  Barrier(Vec3 at, float heading, AssetName file) : Placed(at), heading_(heading), file_(file) {}

  void OnCreate() override;
  void OnUpdate(float dt) override;
  void Describe(Fields& fields) const override { fields.Add("open", IsOpen()); }
  [[nodiscard]] bool IsOpen() const { return !GetComponent<Collider>().enabled; }
  void SetOpen(bool open);

 private:
  float heading_;
  AssetName file_;
  float sunk_ = 0;
};

class Gate : public Barrier {
 public:
  Gate(Vec3 at, float heading, bool isRed) : Barrier(at, heading, "gate.glb"), isRed_(isRed) {}
  void OnCreate() override;
  void OnDraw(DrawList& list) const override;

 private:
  bool isRed_;
};

class Lever : public Placed {
 public:
  using Placed::Placed;
  void OnCreate() override;
  void OnEvent(const Event& event) override;

 private:
  double restsUntil_ = 0;
};

}  // namespace quest
