// Hit-stop and slow motion of single bodies. A step has one length for all, so a slowed body takes part in it with a
// scaled velocity, gravity and mass, and gets its own back afterwards.
#pragma once

#include <vector>

#include "butai/stage/body.hpp"
#include "world/world.hpp"

namespace butai::detail {

struct PhysicsScratch;

class SlowedBodies {
 public:
  void Scale(const World& world);
  void Restore(const World& world, const PhysicsScratch& scratch);
  void Clear() { bodies_.clear(); }

 private:
  struct Slowed {
    Slot slot = kNoSlot;
    float scale = 1;
    Body before;
  };

  std::vector<Slowed> bodies_;
};

}  // namespace butai::detail
