// Where a move's hit shapes are, and where the move takes the fighter.
#pragma once

#include "animation/rig.hpp"
#include "move_table.hpp"

namespace butai::detail {

struct PlacedShape {
  collision::Shape shape;
  Vec3 origin;  // From where it strikes: no wall may lie between this and its victim.
};

struct BladeContact {
  Vec3 point;
  Vec3 origin;
};

// One move of one fighter. It lasts no longer than the tick.
class HitShapes {
 public:
  // A move with joints or root motion needs the `owner`. `targetPlace` is for an area at the target.
  HitShapes(const combat::Fight& fight, int move, const StageMember* owner, Vec3 targetPlace = {});
  HitShapes(const HitShapes&) = delete;
  HitShapes& operator=(const HitShapes&) = delete;

  [[nodiscard]] std::span<const combat::HitShape> Shapes() const { return shapes_; }
  // At a share of the active time.
  [[nodiscard]] PlacedShape At(const combat::HitShape& shape, float progress, combat::Footing footing) const;
  // Its shapes over a part of the active time, in which the fighter goes from one footing to the other. They lie so
  // close together that no thin target fits between them. The list lasts until the next call on this thread.
  [[nodiscard]] std::span<const PlacedShape> Sweep(combat::Interval part, combat::Footing from,
                                                   combat::Footing to) const;
  void AddSweep(const combat::HitShape& shape, combat::Interval part, combat::Footing from, combat::Footing to,
                std::vector<PlacedShape>& placed) const;

  // The share of its clip that plays at a time of the move.
  [[nodiscard]] float ClipShareAt(float time) const;
  // How far its lunge or root motion has taken the fighter by then, in the fighter's space.
  [[nodiscard]] Vec3 TravelAt(float time) const;

 private:
  [[nodiscard]] const JointPath& PathOf(AssetName joint) const;
  [[nodiscard]] PlacedShape At(const combat::HitShape& shape, const JointPath* path, float progress,
                               combat::Footing footing) const;

  const combat::Move& move_;
  FightAccess::ShapeBuffer buffer_;
  std::span<const combat::HitShape> shapes_;
  Vec3 targetPlace_;
  combat::Interval stroke_;
  float scale_ = 1;
  const Rig* rig_ = nullptr;
  const assets::Clip* clip_ = nullptr;
  Transform model_;  // In the fighter's space.
};

// With the first of them that meets the target.
std::optional<BladeContact> FindContact(std::span<const PlacedShape> shapes, const collision::Shape& target);
// Level, and of length 1.
Vec3 DirectionOfBlow(Vec3 origin, Vec3 victim, combat::Footing attacker);
// As much of a lunge as the fighter can go before it touches a body. If it `slides`, it goes on round that.
Vec3 StopShortOfBodies(const Fighter& fighter, Vec3 step, bool slides);
// For how much of its wind-up a move turns to the target. One that warns must then keep to its warning.
inline float TurningTimeOf(const combat::Move& move) { return move.warns ? move.windUp / 2 : move.windUp; }
// One that moves the fighter shows its clip without the clip's own travel.
inline bool PlaysInPlace(const combat::Move& move) {
  return move.rootMotion || (move.lunge != 0 && move.layer.IsEmpty());
}
inline bool IsAttack(const combat::Move& move) { return !move.hits.empty() || move.shot; }

}  // namespace butai::detail
