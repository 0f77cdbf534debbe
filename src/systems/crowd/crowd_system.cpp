#include "crowd/crowd_system.hpp"

#include <algorithm>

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
    return;
  }
  loaded.activity = Activity::Walking;
  loaded.hasPriority = loaded.progress->prioritySeconds > 0;
  proxy.lookAhead = std::min(loaded.desiredSpeed * kCrowd.lookAheadSeconds, kCrowd.maxLookAheadRadii * proxy.radius);
}

void DrawDesiredVelocity(const GameObject& object, DrawList& list) {
  const auto* agent = object.FindComponent<Agent>();
  if (agent == nullptr || agent->internal.steerTarget.status != NavStatus::Moving) return;
  const Vec3 heading = FromGround(Normalize(agent->internal.steerTarget.point - ToGround(object.Position())));
  AddArrow(list, object.Position(), object.Position() + heading * (agent->maxSpeed * kArrowSeconds), colors::kBlue);
}

}  // namespace

CrowdSystem::CrowdSystem(Engine& engine) : System(engine, "avoidance"), components_(engine.world.Pool<Agent>()) {}

CrowdSystem::~CrowdSystem() = default;

void CrowdSystem::Step() {
  components_ = GetEngine().world.Pool<Agent>();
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
    }
  }
}

Vec2 CrowdSystem::ChooseVelocity(std::span<const BodyProxy> proxies, std::uint32_t rank,
                                 std::span<const Neighbour> neighbours, Vec2 wallNormal) {
  platform::Prefetch(agents_[std::min(rank + kPrefetchAhead, agents_.size() - 1)].progress);

  const CrowdMember self{proxies[rank], agents_[rank]};
  AvoidanceQuery query(self, wallNormal);
  for (const Neighbour& neighbour : neighbours) {
    query.AddNeighbour({proxies[neighbour.rank], agents_[neighbour.rank]}, neighbour.offset, neighbour.distance);
  }
  TrackProgress(self, query.GetArrivedNeighbours(), dt_);
  const bool isWalking = self.agent.activity == Activity::Walking && !self.agent.progress->isPacked;
  const Vec2 desired = isWalking ? query.DesiredVelocity() : Vec2(0);
  return query.Limit(self.body.velocity + ClampLength(desired - self.body.velocity, self.agent.maxSpeedChange));
}

std::vector<Overlay> CrowdSystem::Overlays() const { return {{"Headings", ForEachObject<DrawDesiredVelocity>}}; }

}  // namespace butai::detail
