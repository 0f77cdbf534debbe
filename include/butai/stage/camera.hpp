#pragma once

#include "butai/stage/stage.hpp"

namespace butai {

/// An object that places the camera once everything has moved. Derive from it for a camera of your own.
class CameraRig : public GameObject {
 public:
  /// Takes the camera. Stage::SetCameraRig hands it to another rig.
  void OnCreate() override;
  /// Sets the view. Returns true for a cut, which is drawn without blending from the view before.
  virtual bool Aim(Camera& camera) = 0;
};

struct OrbitOptions {
  /// Of the point that it looks at, above the target's centre.
  float height = 0.25f;
  float arm = 7;
  float minArm = 2;
  float maxArm = 20;
  /// The heading that it looks along. At 0 it is on the target's -Z side.
  float yaw = 0;
  float elevation = Radians(26);
  float fieldOfView = Radians(45);
  /// At full deflection of the stick, in radians a second.
  float turnSpeed = 2;
  /// It comes in closer rather than be hidden by static colliders on these layers.
  Layers walls = kAllLayers;
  /// Who turns and zooms it, from 0 to 3. The mouse is player 0's.
  int player = 0;
  /// If above 0, it stays back behind walls that it can look over from so many metres above its pivot, and they
  /// turn see-through while they hide the target.
  float lookOver = 0;
};

/// Circles a target as the player turns it. It takes the camera when it is added.
class OrbitCamera : public CameraRig {
 public:
  explicit OrbitCamera(Handle<> followed, const OrbitOptions& orbit = {}) : target(followed), options(orbit) {}

  void OnUpdate(float dt) override;
  void OnDestroy() override;
  bool Aim(Camera& camera) override;
  void Describe(Fields& fields) const override;

  /// If it is destroyed, the camera stays where it was.
  Handle<> target;
  /// The player's turning and zooming change `yaw`, `elevation` and `arm`.
  OrbitOptions options;
  /// While it is set, the camera turns by itself to keep this object and `target` in view.
  Handle<> lockedOn;

 private:
  struct FadedWall {
    Handle<> wall;
    float originalAlpha = 1;
    float fadedAlpha = 1;  // As the camera last set it, to tell when the game has changed it since.
    float fade = 0;        // From 0 to 1.
  };

  struct Framing {
    float strength = 0;  // From 0, not locked on, to 1.
    Vec3 point{};        // It follows the locked object, and glides to the next one.
    float swing = 0;     // Of the yaw that it heads for, away from a wall.
    float rise = 0;      // Added to the elevation, for the same reason.
    float widening = 0;  // Added to the field of view.
    Vec2 look{};         // The yaw and pitch by which it looks aside from the pivot.
  };

  void TurnToLockedObject();
  void FrameBoth(Camera& camera, Vec3 back);
  [[nodiscard]] QueryFilter Walls() const { return {.layers = options.walls, .ignore = target, .bodies = false}; }
  [[nodiscard]] bool CanLookOver(Vec3 eye) const;
  void FadeWalls(Handle<> hiding, float step);

  std::vector<FadedWall> fadedWalls_;
  Framing framing_;
  Vec3 pivot_{};
  float armFraction_ = 1;  // The part of the arm that walls leave.
  Handle<> lastTarget_;
  std::uint32_t lastTeleports_ = 0;
};

}  // namespace butai
