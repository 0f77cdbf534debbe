// One body against the static and kinematic colliders: walls, floors, slopes, steps and moving parts. It runs after the
// bodies have pushed each other, so that no crowd can push a body into a wall.
//
// What always holds: every move is swept, or else checked so that the body's centre crosses no surface. A body that has
// no valid place keeps the last one.
#pragma once

#include <optional>

#include "butai/stage/body.hpp"
#include "contact_planes.hpp"
#include "obstacles.hpp"
#include "scratch.hpp"

namespace butai::detail {

// A body stands on ground that is this near.
inline constexpr float kGroundSkin = 0.002f;

// A walking body looks for the ground after each part of its move that is this long, or its own radius if that is more.
inline constexpr float kMinWalkingSubstep = 0.25f;
// It sticks to a floor that drops by a step, plus this many times the length of its move.
inline constexpr float kStickSlope = 1.5f;

// The least Y of a normal that a body can stand on.
float WalkableNormalY(float maxSlope);

struct MoveRequest {
  Vec3 motion{};  // Its own, relative to its ground.
  Quat rotation = kNoRotation;
  bool isGrounded = false;  // And it is not leaving the ground.
  bool isLate = false;      // This is the pass after OnLateUpdate.
};

class CharacterController {
 public:
  // The body must have a collider.
  CharacterController(const World& world, Slot slot, const MoveRequest& request, const ObstacleSources& sources,
                      ChunkData& chunk);

  // Moves as far as the colliders let it, and updates the body and its Transform.
  void Move();

 private:
  enum class SlideKind {
    Own,      // Climbs steps, bounces and changes the body's velocity.
    Carried,  // With its ground. Moving colliders are left to ResolveOverlaps.
    Trial,    // Changes nothing but the position.
  };

  // character_controller.cpp: the order of a move, and moving ground.
  void MoveSolid();
  [[nodiscard]] collision::Aabb Reach(Vec3 motion) const;
  [[nodiscard]] const StaticCollider* FindCarrier();
  [[nodiscard]] Vec3 CarriedMotion(float from, float to) const;
  [[nodiscard]] float EndOfSubstep(float time, int substep);
  void Turn(Quat rotation);
  void SetGround(const StaticCollider* ground);
  void Report(const ObstacleContact& contact);
  void ReportTouching();

  // character_slide.cpp: walls, slopes and steps.
  ContactPlanes Slide(Vec3 motion, SlideKind kind);
  [[nodiscard]] std::optional<ObstacleHit> Sweep(Vec3 motion);
  bool WalkStairs(const ObstacleHit& hit, Vec3& motion);
  const StaticCollider* StickToFloor(float depth, float maxShift);
  [[nodiscard]] bool IsSupport(const ObstacleContact& contact, float base);
  [[nodiscard]] bool IsWalkable(Vec3 normal) const { return normal.y >= walkableY_; }
  [[nodiscard]] float Feet() const { return position_.y - shape_.HalfBounds().y; }

  // character_velocity.cpp: what a contact does to the velocity.
  [[nodiscard]] Vec3 ResponseNormal(Vec3 normal) const;
  [[nodiscard]] float SurfaceSpeed(const ObstacleContact& contact, Vec3 normal) const;
  [[nodiscard]] float RestitutionAt(const ObstacleContact& contact) const;
  bool Bounce(const ObstacleContact& contact, Vec3& motion);
  void ClipVelocity(const ContactPlanes& planes);
  void ClipGroundVelocity(const ContactPlanes& planes, Vec3 normal);
  void RespondToPush(const ObstacleContact& contact);

  // character_overlaps.cpp: being pushed, crushed or buried.
  void SettleOnGroundBody();
  void ResolveOverlaps(bool mayBePushed);
  [[nodiscard]] std::optional<ObstacleContact> FindOverlap(Vec3 position);
  [[nodiscard]] std::optional<Vec3> FindDepenetration(const ObstacleContact& deepest);
  void PushUntilBlocked(const ObstacleContact& push);
  void UpdateCrusher();
  void SqueezeOut();
  void LeaveSolid(const ObstacleContact& deepest);
  [[nodiscard]] std::optional<float> DistanceToFreeSpace(Vec3 direction, float range, bool passesSolids);
  void MoveWithinBudget(Vec3 shift);

  const World& world_;
  const ObjectKey key_;
  const MoveRequest request_;
  Transform& place_;
  Body& body_;
  ChunkData& chunk_;
  const bool isTrigger_;
  const bool listens_;
  const bool falls_;
  const float dt_;
  const Vec3 origin_;  // Positions here are relative to it.
  const float walkableY_;
  const StaticCollider* const groundBody_;
  MovingShape shape_;
  ObstacleSet obstacles_;

  Vec3 position_{};
  Vec3 motion_;  // For the whole tick. A bounce changes it.
  const StaticCollider* carrier_ = nullptr;
  Vec3 drift_{};  // What the ground that it has left still adds in this tick.
  float stepHeight_;
  float depenetrationBudget_;
  bool isWalking_;  // It is on the ground, and is held there by gravity.
  bool wasSliding_;
  bool isBuried_ = false;
  bool isRisingOutOfGround_ = false;
};

}  // namespace butai::detail
