// Turns what an agent asked for into a request to the router.
#pragma once

#include "butai/stage/agent.hpp"
#include "navigation/agent_size.hpp"
#include "router.hpp"
#include "world/world.hpp"

namespace butai::detail {

// Reading an agent's Body is a miss in the processor's cache, so that is done only now and then.
inline constexpr std::uint32_t kTicksBetweenBodyChecks = 16;
inline bool IsBodyCheckDue(Slot slot, std::uint32_t tick) { return (tick + slot) % kTicksBetweenBodyChecks == 0; }

class GoalReader {
 public:
  explicit GoalReader(const World& world)
      : world_(world), transforms_(world.Pool<Transform>()), colliders_(world.Pool<Collider>()) {}

  [[nodiscard]] navigation::MoveRequest Read(Slot slot, const Agent& agent, const navigation::MapView* map) const {
    const AgentGoal& asked = agent.internal.goal;
    const bool follows = asked.target.id != 0;
    if (follows && world_.Find(asked.target) == nullptr) return {};
    const navigation::AgentSize self = SizeAt(slot);
    const navigation::AgentSize target = follows ? SizeAt(asked.target.slot) : navigation::AgentSize{asked.point};
    const float stopDistance = follows ? self.radius + target.radius + agent.stoppingGap : 0;
    return {true,
            map,
            asked.target.id,
            ToGround(self.feet),
            ToGround(target.feet),
            self.radius,
            stopDistance,
            agent.maxSpeed * agent.maxSpeed / std::max(agent.acceleration, 1e-3f),
            self.feet.y,
            target.feet.y,
            self.height,
            agent.links,
            agent.internal.stepHeight};
  }

  [[nodiscard]] navigation::AgentSize SizeAt(Slot slot) const {
    const Collider* collider = colliders_.Find(slot);
    return world_.records[slot].parent == kNoSlot ? navigation::SizeOf(collider, transforms_[slot])
                                                  : navigation::SizeOf(collider, world_.WorldTransform(slot));
  }

  void ReadBody(Slot slot, AgentState& state) const {
    const Body* body = bodies_.Find(slot);
    state.steerTarget.isImmobile = body == nullptr || !body->enabled || world_.records[slot].parent != kNoSlot;
    state.stepHeight = body != nullptr ? std::max(0.0f, body->stepHeight) : 0;
  }

  [[nodiscard]] const World& GetWorld() const { return world_; }

 private:
  const World& world_;
  PoolView<Transform> transforms_;
  PoolView<Collider> colliders_;
  PoolView<Body> bodies_ = world_.Pool<Body>();
};

// The cell map or the surface that an agent walks on, or null.
const GameObject* MapOf(const StageMember& member, const Agent& agent);

}  // namespace butai::detail
