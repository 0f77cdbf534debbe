#include "stage/navigation/navigation.hpp"

#include "butai/stage/agent.hpp"
#include "stage/engine.hpp"

namespace butai {

void detail::ServeGoals(Engine& engine) {
  const World& world = engine.world;
  for (const Slot slot : engine.GetRosters().agents) {
    Agent& agent = world.Pool<Agent>()[slot];
    const AgentGoal goal = std::exchange(agent.internal.goal, {});
    const GameObject* target = world.Find(goal.target);
    agent.internal.guidance = {};
    if (!goal.isSet || (goal.target.id != 0 && target == nullptr)) continue;
    const auto radius = [&](Slot of) {
      const Collider* collider = world.Pool<Collider>().Find(of);
      return collider != nullptr ? GroundRadius(*collider, 1) : 0;
    };
    const Vec2 point = target != nullptr ? ToGround(target->Position()) : goal.point;
    const float reach = target != nullptr ? radius(slot) + radius(goal.target.slot) + agent.stoppingGap : 0;
    const float remaining = Distance(ToGround(world.WorldTransform(slot).position), point) - reach;
    const auto key = target != nullptr ? goal.target.id
                                       : std::bit_cast<std::uint32_t>(point.x) * 0x9E3779B1U +
                                             std::bit_cast<std::uint32_t>(point.y) * 0x85EBCA6BU + 0x80000001U;
    const bool arrived = remaining < 0.05f;
    agent.internal.guidance = {point, arrived ? 0 : remaining, key, arrived ? NavStatus::Arrived : NavStatus::Moving};
  }
}

}  // namespace butai
