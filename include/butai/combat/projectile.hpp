#pragma once

#include "butai/combat/fight.hpp"
#include "butai/combat/move.hpp"
#include "butai/stage/stage.hpp"

namespace butai::combat {

/// An arrow or a bolt. It gives its blow to the first solid thing that it meets, and is then destroyed. It passes
/// through its shooter's team, the dead, and those that dodge.
class Projectile : public GameObject {
 public:
  /// The length of the blow's `knockBack` is kept, and its direction is that of the flight. `shooter` may be null.
  /// The shot's `speed` and `muzzle` play no part.
  Projectile(Handle<> shooter, Vec3 position, Vec3 launchVelocity, const Blow& blow, const Shot& shot = {})
      : velocity(launchVelocity), shooter_(shooter), start_(position), blow_(blow), shot_(shot) {}

  void OnCreate() override;
  void OnLateUpdate(float dt) override;
  void Describe(Fields& fields) const override;

  Vec3 velocity;

 private:
  [[nodiscard]] std::optional<StageHit> FindHit(Vec3 motion) const;

  Handle<> shooter_;
  Vec3 start_;
  Blow blow_;
  Shot shot_;
  int team_ = 0;
  Layers meets_ = kAllLayers;
  float flown_ = 0;
};

}  // namespace butai::combat
