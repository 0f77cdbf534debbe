#include "crowd/crowd_system.hpp"

#include <algorithm>
#include <utility>

#include "avoidance.hpp"
#include "physics/physics_system.hpp"
#include "progress.hpp"
#include "world/debug_draw.hpp"
#include "world/engine.hpp"

namespace butai::detail {
namespace {

constexpr std::size_t kPrefetchAhead = 8;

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
    if (Agent* agent = components_.Find(slot); agent != nullptr && agent->enabled && !agent->internal.isSuspended) {
      LoadAgent(*agent, loaded, proxies[rank], dt_);
      if (proxies[rank].isCarried) LoadGround(*agent, loaded, ToGround(bodies_[slot].GroundVelocity()), dt_);
    }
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
  AvoidanceQuery query(self, wallNormal);
  for (const Neighbour& neighbour : neighbours) {
    query.AddNeighbour({proxies[neighbour.rank], agents_[neighbour.rank]}, neighbour);
  }
  AgentProgress& progress = *self.agent.progress;
  progress.inheritedUrgency = query.GetInheritedUrgency();
  TrackProgress(self, query.GetArrivedNeighbours(), dt_);
  const bool isWalking = self.agent.activity == Activity::Walking && !progress.isPacked;
  Vec2 desired = isWalking ? query.DesiredVelocity(dt_) : Vec2(0);
  if (self.agent.hasDrift) desired = CancelDrift(desired, progress.drift, self.body.maxSpeed);
  return query.Limit(self.body.velocity + ClampLength(desired - self.body.velocity, self.agent.maxSpeedChange));
}

std::vector<Overlay> CrowdSystem::Overlays() const { return {{"Headings", ForEachObject<DrawDesiredVelocity>}}; }

}  // namespace butai::detail
