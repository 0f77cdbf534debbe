// Finds the motion that all of a body's contacts allow together.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>

#include "butai/math/vector.hpp"

namespace butai::detail {

// A surface whose normal points down more than this is a ceiling, which a body can slide along under.
inline constexpr float kCeilingNormalY = 0.7f;

// A motion is allowed if `Dot(normal, motion) >= limit`. So a gap is a negative limit, and an overlap a positive one.
struct ContactPlane {
  Vec3 normal;
  float limit;
};

class ContactPlanes {
 public:
  static constexpr std::size_t kCapacity = 8;

  // When it is full, the newest plane takes the place of the one before.
  void Add(const ContactPlane& plane) {
    count_ -= count_ == kCapacity ? 1 : 0;
    planes_[count_++] = plane;
  }
  void Clear() { count_ = 0; }
  [[nodiscard]] std::span<const ContactPlane> All() const { return {planes_.data(), count_}; }
  // The body has moved. An overlap that is left no longer asks to be undone, so no motion at all is always allowed.
  void Advance(Vec3 motion);
  // Those with a gap of at most `distance`, as if they had none: the planes that limit a velocity.
  [[nodiscard]] ContactPlanes Touching(float distance) const;

  // The allowed motion that is nearest to `motion`, if there is any.
  [[nodiscard]] std::optional<Vec3> Nearest(Vec3 motion) const;
  [[nodiscard]] Vec3 Clip(Vec3 motion) const { return Nearest(motion).value_or(Vec3(0)); }

  // The rest are for a body that falls. Ground is walkable if the Y of its normal is at least `walkableY`.

  // Follows walkable ground at full speed. Steep ground and overhangs are upright walls.
  [[nodiscard]] Vec3 ClipHorizontal(Vec2 motion, float walkableY) const;
  // ClipHorizontal, and then the rise or fall. A fall slides down steep ground, and stops dead on any support.
  [[nodiscard]] Vec3 ClipWithGravity(Vec3 motion, float walkableY) const;
  // Whether a body that touches them all can stand: on one, or in a hollow between steep ones.
  [[nodiscard]] bool Supports(float walkableY) const;

 private:
  std::array<ContactPlane, kCapacity> planes_;  // Left uninitialised, since most moves meet nothing.
  std::size_t count_ = 0;
};

}  // namespace butai::detail
