#pragma once

#include <cstdint>
#include <limits>

#include "butai/math/scalar.hpp"
#include "butai/math/vector.hpp"
#include "butai/stage/handle.hpp"

namespace butai {

class Fields;

/// The mass of a body that pushes others and is never pushed by them.
inline constexpr float kInfiniteMass = std::numeric_limits<float>::infinity();

namespace detail {
struct BodyState {
  Vec3 force{};
  Vec3 lastForce{};    // What `force` came to in the last tick, for the inspector.
  Vec2 wallNormal{};   // Of the wall that it last slid along; zero for none.
  ObjectKey ground{};  // Null in the air.
  // As in a stagger: PlayerControl and Steering leave it alone, and it doesn't turn. They keep their own settings.
  bool isControlSuspended = false;
  std::uint8_t suspendedBy = 0;  // A bit for each cause of that.
  bool isOnBody = false;         // `ground` is a body that physics moves as it does this one.
  bool isSliding = false;        // Down ground that is too steep.
  bool isCarriedLate = false;    // `groundVelocity` is of ground that the game moves after the physics step.
  bool wasJolted = false;        // The last move of its ground was too sudden to count as a velocity.
  Vec3 groundVelocity{};
  ObjectKey crusher{};  // Null unless it is being crushed.
  Vec3 crushNormal{};
};
}  // namespace detail

/// Moves an object by its velocity. With a collider, it slides or bounces off others. A child's body does nothing.
struct Body {
  /// The event that a body gets when a moving collider begins to press it into something else.
  struct Crushed {
    Handle<> by{};
    /// The direction in which it is pressed.
    Vec3 normal{};
  };

  /// Relative to the ground that it stands on, or last stood on.
  Vec3 velocity{};
  float mass = 1;
  /// Downward, in m/s².
  float gravity = 9.8f;
  /// How fast its speed along the ground decays, per second: 3.08 is 5% a tick.
  float damping = 0;
  /// The part of its speed that it keeps in a bounce off a wall or another body. At 0 it slides.
  float restitution = 0;
  /// The same, for landing.
  float groundRestitution = 0;
  /// It walks up and down steps this high, or half its own height if that is less.
  float stepHeight = 0.3f;
  /// The steepest ground that it can stand on.
  float maxSlope = Radians(50);
  /// How fast it turns to face where it goes, in radians a second. At 0 it doesn't.
  float turnSpeed = 0;
  bool enabled = true;

  /// Whether it stood on something at the end of the last tick.
  [[nodiscard]] bool IsGrounded() const { return internal.ground.id != 0; }
  /// What it stood on then; null in the air.
  [[nodiscard]] Handle<> Ground() const { return Handle<>(internal.ground); }
  /// The velocity of the moving ground that carries it. It keeps this in the air, until it lands.
  /// A sudden change counts from its second tick, so a single jolt gives none.
  [[nodiscard]] Vec3 GroundVelocity() const { return internal.groundVelocity; }
  /// True from a Crushed event until it is free again.
  [[nodiscard]] bool IsCrushed() const { return internal.crusher.id != 0; }
  /// Leaves the ground at `speed`. In the air it does nothing, and returns false.
  bool Jump(float speed = 4) {
    if (!IsGrounded()) return false;
    velocity.y = speed;
    internal.ground = {};
    return true;
  }
  /// Adds a force for this tick.
  void AddForce(Vec3 force) { internal.force += force; }

  void Describe(Fields& fields) const;

  detail::BodyState internal{};
};

}  // namespace butai
