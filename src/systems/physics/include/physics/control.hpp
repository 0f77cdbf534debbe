// How a fighter or an animator takes a body from its PlayerControl, Agent or Steering for a time. It uses fields of its
// own, so that `enabled`, the speeds and `turnSpeed` stay as the game sets them.
#pragma once

#include <cstdint>

#include "butai/stage/body.hpp"
#include "butai/stage/stage.hpp"

namespace butai::detail {

enum class Suspender : std::uint8_t { Stagger = 1, Move = 2, RootMotion = 4 };

// Control comes back when no cause is left.
void SuspendControl(StageMember& member, Suspender cause, bool isSuspended);
[[nodiscard]] bool IsSuspendedBy(const StageMember& member, Suspender cause);
// Sets the level velocity that takes a body that far in this tick, whatever its damping.
void DriveBody(Body& body, Vec3 step, float dt);
// Leaves its PlayerControl or Agent this share of its speed.
void LimitSpeed(StageMember& member, float share);

}  // namespace butai::detail
