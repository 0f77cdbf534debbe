#include "crowd/crowd_system.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "choose_velocities.hpp"
#include "crowd_agent.hpp"
#include "load_agents.hpp"
#include "navigation/agent_size.hpp"
#include "navigation/navigation.hpp"
#include "navigation/walkable_ground.hpp"
#include "physics/physics_system.hpp"
#include "world/debug_draw.hpp"
#include "world/engine.hpp"

namespace butai::detail {
namespace {

// Only to a floor that the surface has, so that it never climbs what was left out of the bake.
void HopOverLip(const navigation::MapView& map, const nav::AgentProfile& profile, Vec3 feet, const Body& body,
                BodyProxy& proxy) {
  const float rise = navigation::RiseAhead(map, profile, feet, -body.internal.wallNormal);
  if (rise > kCrowd.hopClearance && rise <= kCrowd.maxHopSteps * body.stepHeight && body.gravity > 0)
    proxy.nextVelocity.y = std::sqrt(2 * body.gravity * (rise + kCrowd.hopClearance));
}

void DrawDesiredVelocity(const GameObject& object, DrawList& list) {
  const auto* agent = object.FindComponent<Agent>();
  if (agent == nullptr || agent->internal.steerTarget.status != NavStatus::Moving) return;
  const Vec3 heading = FromGround(Normalize(agent->internal.steerTarget.point - ToGround(object.Position())));
  AddArrow(list, object.Position(), object.Position() + heading * (agent->maxSpeed * kArrowSeconds), colors::kBlue);
}

}  // namespace

void CrowdSystem::Step() {
  const Engine& engine = GetEngine();
  const World& world = engine.world;
  isAtLip_.assign(world.records.size(), 0);
  tick_ = {world.Pool<Agent>(),
           world.Pool<Body>(),
           MemoriesOfAgents(engine),
           MapsOfThisTick(engine),
           isAtLip_,
           world.StepLength(),
           std::span(world.records).first(world.objectTimeEffects.empty() ? 0 : world.records.size())};
  engine.Get<PhysicsSystem>().PrepareBodies(this);
}

void CrowdSystem::Load(LoadBatch& batch) { LoadAgents(*tick_, batch); }

void CrowdSystem::Prefetch(std::span<const Slot> slots) const {
  const AgentProgress* const progress = tick_->memories.progress.data();
  for (const Slot slot : slots) PrefetchElement(progress, slot);
}

void CrowdSystem::ChooseVelocities(BodyBatch& batch) { detail::ChooseVelocities(*tick_, batch); }

void CrowdSystem::Confine(std::span<BodyProxy> proxies, std::vector<HeldBody>& held) {
  for (std::uint32_t lanes = FindAgentsToConfine(*tick_, proxies.data()); lanes != 0; lanes &= lanes - 1) {
    BodyProxy& proxy = proxies[std::countr_zero(lanes)];
    const navigation::MapView& map = tick_->maps[MapIndexOf(proxy)];
    const bool isAtLip = isAtLip_[proxy.slot] != 0;
    if (!proxy.IsSolid() || isAtLip || !IsFreeCell(map, ToGround(proxy.target)))
      ConfineAgent(map, proxy, isAtLip, held);
  }
}

void CrowdSystem::ConfineAgent(const navigation::MapView& map, BodyProxy& proxy, bool isAtLip,
                               std::vector<HeldBody>& held) const {
  const Vec2 from = ToGround(proxy.position);
  const Vec2 to = ToGround(proxy.target);
  const Agent& agent = tick_->agents[proxy.slot];
  const navigation::AgentSize size = navigation::SizeOf(GetEngine().world.Pool<Collider>().Find(proxy.slot),
                                                        GetEngine().world.Pool<Transform>()[proxy.slot]);
  const nav::AgentProfile profile = ProfileOf(size, agent);
  if (!proxy.IsSolid()) {
    // Nothing supports it, so it glides over a surface.
    const std::optional<float> ground = GroundHeightAt(map, profile, FromGround(to, size.feet.y));
    if (ground && tick_->bodies[proxy.slot].gravity > 0) {
      proxy.target.y = MoveToward(proxy.position.y, *ground + size.height / 2, 2 * proxy.maxSpeed * tick_->dt);
      proxy.nextVelocity.y = 0;
    }
    return;
  }
  if (isAtLip) HopOverLip(map, profile, size.feet, tick_->bodies[proxy.slot], proxy);
  const auto mayGo = [&](Vec2 point) {
    return KeepsToWalkableGround(map, profile, size.feet, point, agent.internal.steerTarget.isGoalOffMap);
  };
  if (mayGo(to)) return;
  // It slides along the edge if it can.
  const Vec2 kept = mayGo({to.x, from.y}) ? Vec2(to.x, from.y) : mayGo({from.x, to.y}) ? Vec2(from.x, to.y) : from;
  const Vec2 normal = Normalize(kept - to);
  proxy.target = FromGround(kept, proxy.target.y);
  proxy.nextVelocity -= FromGround(normal) * std::min(Dot(ToGround(proxy.nextVelocity), normal), 0.0f);
  held.push_back({proxy.slot, normal});
}

std::vector<Overlay> CrowdSystem::Overlays() const { return {{"Headings", ForEachObject<DrawDesiredVelocity>}}; }

}  // namespace butai::detail
