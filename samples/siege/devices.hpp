// The things in the castle that move, or that the player uses.
#pragma once

#include "rules.hpp"

namespace siege {

// It rises when it is opened. Routes go through as soon as there is room under it.
class Gate : public Behaviour {
 public:
  void OnCreate() override;
  void OnUpdate(float dt) override;
  void Describe(Fields& fields) const override { fields.Add("isOpen", isOpen); }

  bool isOpen = false;

 private:
  float floor_ = 0;
};

// A blow from the player opens the gate, and brings out the soldiers behind it.
class Switch : public GameObject {
 public:
  explicit Switch(const level::Object& placed) : foot_{placed.position, placed.Rotation()} {}
  void OnCreate() override;
  void OnEvent(const Event& event) override;

 private:
  Transform foot_;
};

// It goes up and down for ever, and waits at each end. Enemies ride it too.
class Lift : public Behaviour {
 public:
  explicit Lift(float top) : top_(top) {}
  void OnCreate() override;
  void OnUpdate(float dt) override;
  void Describe(Fields& fields) const override { fields.Add("isRising", isRising_); }

 private:
  float bottom_ = 0;
  float top_;
  bool isRising_ = false;
  Timer wait_;
};

class Potion : public GameObject {
 public:
  explicit Potion(const level::Object& placed) : foot_(placed.position) {}
  void OnCreate() override;
  void OnCollisionStay(const Contact& contact) override;
  void OnDraw(DrawList& list) const override;

 private:
  Vec3 foot_;
};

class Torch : public GameObject {
 public:
  explicit Torch(const level::Object& placed) : foot_(placed.position) {}
  void OnCreate() override;
  void OnDraw(DrawList& list) const override;

 private:
  Vec3 foot_;
};

}  // namespace siege
