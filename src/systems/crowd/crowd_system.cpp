#include "crowd/crowd_system.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "avoidance.hpp"
#include "navigation/agent_size.hpp"
#include "navigation/navigation.hpp"
#include "navigation/walkable_ground.hpp"
#include "physics/physics_system.hpp"
#include "progress.hpp"
#include "world/debug_draw.hpp"
#include "world/engine.hpp"

namespace butai::detail {
namespace {

constexpr std::size_t kPrefetchAhead = 8;

bool IsSolid(const BodyProxy& proxy) { return proxy.layer != 0 && !proxy.trigger; }

float DesiredSpeed(const Agent& agent, const CrowdAgent& crowdAgent, float maxSpeed, float dt) {
  const float remaining = crowdAgent.remaining;
  float speed = maxSpeed;
  if (remaining < agent.slowingDistance) {
    speed = std::min(speed, std::max(kCrowd.minArrivalSpeed, speed * remaining / agent.slowingDistance));
  }
  // No faster than lets it stop in time, or turn within the distance left, so it never circles its goal.
  const float limitSquared = crowdAgent.maxSpeedChange / dt * agent.internal.steerTarget.brakingRoom;
  if (speed * speed > limitSquared) speed = std::sqrt(limitSquared);
  return std::min(speed, remaining / dt);
}

void LoadAgent(Agent& agent, CrowdAgent& loaded, BodyProxy& proxy, float dt) {
  proxy.hasMotor = true;
  const AgentSteerTarget& target = agent.internal.steerTarget;
  loaded.progress = &agent.internal.progress;
  proxy.maxSpeed = std::max(0.0f, agent.maxSpeed);
  loaded.maxSpeedChange = std::max(0.0f, agent.acceleration) * dt;
  loaded.goalKey = target.goalKey;
  if (target.status != NavStatus::Moving) {
    loaded.activity = target.status == NavStatus::Arrived ? Activity::Arrived : Activity::Idle;
    return;
  }
  loaded.remaining = target.remaining;
  loaded.desiredSpeed = DesiredSpeed(agent, loaded, proxy.maxSpeed, dt);
  proxy.heading = Normalize(target.point - ToGround(proxy.position));
  if (loaded.progress->isPacked) {
    loaded.activity = Activity::Arrived;
    proxy.lookAhead = loaded.progress->packedLookAhead;
    return;
  }
  loaded.activity = Activity::Walking;
  loaded.urgency = std::max(loaded.progress->urgency, loaded.progress->inheritedUrgency);
  loaded.hasPriority = loaded.progress->prioritySeconds > 0;
  proxy.lookAhead = std::min(loaded.desiredSpeed * kCrowd.lookAheadSeconds, kCrowd.maxLookAheadRadii * proxy.radius);
}

// To the others it is no agent, so they keep clear of it, and it is so heavy that they can't knock it off its way.
// It only shoves them, since one that is struck no longer keeps to its map.
void LoadAgentOnLink(const Agent& agent, CrowdAgent& loaded, BodyProxy& proxy) {
  constexpr float kMassFactor = 1000;
  if (agent.internal.link.isManual) return;
  proxy.hasMotor = proxy.givesNoImpulse = loaded.isOnLink = true;
  proxy.inverseMass /= kMassFactor;
  proxy.maxSpeed = Length(agent.internal.link.velocity);
  proxy.heading = Normalize(agent.internal.steerTarget.point - ToGround(proxy.position));
}

// One that is in the air, or has been struck, goes where that takes it.
bool KeepsToMap(const Agent& agent, const BodyProxy& proxy) {
  constexpr float kStruckSpeed = 1.1f;  // As a part of its top speed.
  const float limit = kStruckSpeed * proxy.maxSpeed + kCrowd.minArrivalSpeed;
  return agent.keepsToMap && proxy.isGrounded && LengthSquared(proxy.velocity) <= limit * limit;
}

// It makes up for moving ground only if the point that it steers for stands still. A target on the same deck doesn't.
void LoadGround(Agent& agent, CrowdAgent& loaded, Vec2 groundVelocity, float dt) {
  AgentProgress& progress = agent.internal.progress;
  const AgentSteerTarget& target = agent.internal.steerTarget;
  const bool hasGoal = target.status == NavStatus::Moving || target.status == NavStatus::Arrived;
  if (std::exchange(progress.lastSteerPoint, target.point) == target.point && hasGoal) {
    progress.drift = groundVelocity;
    loaded.hasDrift = true;
  } else {
    progress.lastPosition += groundVelocity * dt;
    progress.lastProgressAt += groundVelocity * dt;
  }
}

// The velocity over the ground that gives `desired` in the world. If it is too slow for that, it keeps the direction.
Vec2 CancelDrift(Vec2 desired, Vec2 drift, float maxSpeed) {
  if (LengthSquared(desired - drift) <= maxSpeed * maxSpeed) return desired - drift;
  const Vec2 direction = Normalize(desired);
  const Vec2 across = drift - direction * Dot(drift, direction);
  const float along = std::sqrt(std::max(0.0f, maxSpeed * maxSpeed - LengthSquared(across)));
  return ClampLength(direction * std::clamp(Dot(desired - drift, direction), -along, along) - across, maxSpeed);
}

// Only to a floor that the surface has, so that it never climbs what was left out of the bake.
void HopOverLip(const navigation::MapView& map, const nav::AgentProfile& profile, Vec3 feet, const Body& body,
                Motion& motion) {
  const float rise = navigation::RiseAhead(map, profile, feet, -body.internal.wallNormal);
  if (rise > kCrowd.hopClearance && rise <= kCrowd.maxHopSteps * body.stepHeight && body.gravity > 0)
    motion.velocity.y = std::sqrt(2 * body.gravity * (rise + kCrowd.hopClearance));
}

void DrawDesiredVelocity(const GameObject& object, DrawList& list) {
  const auto* agent = object.FindComponent<Agent>();
  if (agent == nullptr || agent->internal.steerTarget.status != NavStatus::Moving) return;
  const Vec3 heading = FromGround(Normalize(agent->internal.steerTarget.point - ToGround(object.Position())));
  AddArrow(list, object.Position(), object.Position() + heading * (agent->maxSpeed * kArrowSeconds), colors::kBlue);
}

}  // namespace

CrowdSystem::CrowdSystem(Engine& engine)
    : System(engine, "avoidance"), components_(engine.world.Pool<Agent>()), bodies_(engine.world.Pool<Body>()) {}

CrowdSystem::~CrowdSystem() = default;

void CrowdSystem::Step() {
  components_ = GetEngine().world.Pool<Agent>();
  bodies_ = GetEngine().world.Pool<Body>();
  dt_ = GetEngine().world.TickLength();
  maps_ = MapsOfThisTick(GetEngine());
  GetEngine().Get<PhysicsSystem>().PrepareBodies(this);
}

void CrowdSystem::Resize(std::size_t count) { agents_.resize(count); }

void CrowdSystem::Load(std::span<const RankedBody> bodies, std::span<BodyProxy> proxies) {
  for (std::size_t index = 0; index < bodies.size(); ++index) {
    const RankedBody ahead = bodies[std::min(index + kPrefetchAhead, bodies.size() - 1)];
    platform::Prefetch(&agents_[ahead.rank]);
    platform::Prefetch(components_.Find(ahead.slot));
    const auto [slot, rank] = bodies[index];
    CrowdAgent& loaded = *std::construct_at(&agents_[rank]);
    Agent* agent = components_.Find(slot);
    if (agent == nullptr || !agent->enabled || agent->internal.isSuspended) continue;
    BodyProxy& proxy = proxies[rank];
    loaded.slot = slot;
    if (agent->internal.link.isCrossing || agent->internal.link.isPushing) {
      LoadAgentOnLink(*agent, loaded, proxy);
      continue;
    }
    LoadAgent(*agent, loaded, proxy, dt_);
    if (proxy.isCarried) LoadGround(*agent, loaded, ToGround(bodies_[slot].GroundVelocity()), dt_);
    if (KeepsToMap(*agent, proxy) || !IsSolid(proxy)) loaded.mapIndex = agent->internal.steerTarget.mapIndex;
  }
}

// Compilers find the rules too long to inline, and the calls cost a horde 3% of its tick.
#if __has_cpp_attribute(gnu::flatten)
[[gnu::flatten]]
#endif
Vec2 CrowdSystem::ChooseVelocity(std::span<const BodyProxy> proxies, std::uint32_t rank,
                                 std::span<const Neighbour> neighbours, Vec2 wallNormal) {
  platform::Prefetch(agents_[std::min(rank + kPrefetchAhead, agents_.size() - 1)].progress);

  const CrowdMember self{proxies[rank], agents_[rank]};
  if (self.agent.isOnLink) return components_[self.agent.slot].internal.link.velocity;
  AvoidanceQuery query(self, wallNormal);
  for (const Neighbour& neighbour : neighbours) {
    query.AddNeighbour({proxies[neighbour.rank], agents_[neighbour.rank]}, neighbour);
  }
  AgentProgress& progress = *self.agent.progress;
  progress.inheritedUrgency = query.GetInheritedUrgency();
  TrackProgress(self, query.GetArrivedNeighbours(), dt_);
  const bool isWalking = self.agent.activity == Activity::Walking && !progress.isPacked;
  if (Dot(wallNormal, self.body.heading) < -kCrowd.lipCosine && isWalking) {
    const auto isAhead = [&](const Neighbour& other) { return Dot(other.offset, self.body.heading) > 0; };
    agents_[rank].isAtWall = progress.blockedSeconds > kCrowd.blockedSeconds &&
                             progress.blockedSeconds < kCrowd.stuckSeconds && std::ranges::none_of(neighbours, isAhead);
  }
  Vec2 desired = isWalking ? query.DesiredVelocity(dt_) : Vec2(0);
  if (self.agent.hasDrift) desired = CancelDrift(desired, progress.drift, self.body.maxSpeed);
  return query.Limit(self.body.velocity + ClampLength(desired - self.body.velocity, self.agent.maxSpeedChange));
}

void CrowdSystem::Confine(std::uint32_t first, std::span<const BodyProxy> proxies, std::span<Motion> motions,
                          std::vector<HeldBody>& held) {
  for (std::size_t i = 0; i < proxies.size(); ++i) {
    const CrowdAgent& loaded = agents_[first + i];
    if (loaded.mapIndex == AgentSteerTarget::kNoMap) continue;
    const navigation::MapView& map = maps_[loaded.mapIndex];
    const BodyProxy& proxy = proxies[i];
    Motion& motion = motions[i];
    const Vec2 from = ToGround(proxy.position);
    const Vec2 to = ToGround(motion.target);
    if (IsSolid(proxy) && !loaded.isAtWall && IsInOneCell(map, from, to)) continue;

    const Agent& agent = components_[loaded.slot];
    const navigation::AgentSize size = navigation::SizeOf(GetEngine().world.Pool<Collider>().Find(loaded.slot),
                                                          GetEngine().world.Pool<Transform>()[loaded.slot]);
    const nav::AgentProfile profile = ProfileOf(size, agent);
    if (!IsSolid(proxy)) {
      // Nothing supports it, so it glides over a surface.
      const std::optional<float> ground = GroundHeightAt(map, profile, FromGround(to, size.feet.y));
      if (ground && bodies_[loaded.slot].gravity > 0) {
        motion.target.y = MoveToward(proxy.position.y, *ground + size.height / 2, 2 * proxy.maxSpeed * dt_);
        motion.velocity.y = 0;
      }
      continue;
    }
    if (loaded.isAtWall) HopOverLip(map, profile, size.feet, bodies_[loaded.slot], motion);
    const auto mayGo = [&](Vec2 point) {
      return KeepsToWalkableGround(map, profile, size.feet, point, agent.internal.steerTarget.isGoalOffMap);
    };
    if (mayGo(to)) continue;
    // It slides along the edge if it can.
    const Vec2 kept = mayGo({to.x, from.y}) ? Vec2(to.x, from.y) : mayGo({from.x, to.y}) ? Vec2(from.x, to.y) : from;
    const Vec2 normal = Normalize(kept - to);
    motion.target = FromGround(kept, motion.target.y);
    motion.velocity -= FromGround(normal) * std::min(Dot(ToGround(motion.velocity), normal), 0.0f);
    held.push_back({loaded.slot, normal});
  }
}

std::vector<Overlay> CrowdSystem::Overlays() const { return {{"Headings", ForEachObject<DrawDesiredVelocity>}}; }

}  // namespace butai::detail
