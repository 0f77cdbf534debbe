#include "physics/control.hpp"

#include <algorithm>

#include "butai/stage/agent.hpp"
#include "butai/stage/player_control.hpp"

namespace butai::detail {

void SuspendControl(StageMember& member, Suspender cause, bool isSuspended) {
  Body* body = member.FindComponent<Body>();
  if (body != nullptr) {
    const auto bit = static_cast<std::uint8_t>(cause);
    std::uint8_t& causes = body->internal.suspendedBy;
    causes = static_cast<std::uint8_t>(isSuspended ? causes | bit : causes & ~bit);
    body->internal.isControlSuspended = causes != 0;
  }
  if (Agent* agent = member.FindComponent<Agent>()) {
    agent->internal.isSuspended = body != nullptr && body->internal.isControlSuspended;
    agent->internal.isAnimated = agent->internal.isSuspended && !IsSuspendedBy(member, Suspender::Stagger);
  }
}

bool IsSuspendedBy(const StageMember& member, Suspender cause) {
  const Body* body = member.FindComponent<Body>();
  return body != nullptr && (body->internal.suspendedBy & static_cast<std::uint8_t>(cause)) != 0;
}

void DriveBody(Body& body, Vec3 step, float dt) {
  constexpr float kMaxDecay = 5;
  const float decay = std::clamp(body.damping * dt, 0.0f, kMaxDecay);
  body.velocity = Flatten(step) * (Exp(decay) / dt) + kUp * body.velocity.y;
}

void LimitSpeed(StageMember& member, float share) {
  if (auto* control = member.FindComponent<PlayerControl>()) control->speedShare = share;
  if (Agent* agent = member.FindComponent<Agent>()) agent->internal.speedShare = share;
}

}  // namespace butai::detail
