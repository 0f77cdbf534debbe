#include "link_traffic.hpp"

#include <algorithm>
#include <tuple>

#include "butai/core/thread_local.hpp"
#include "map_access.hpp"
#include "navigation/agent_size.hpp"
#include "navigation/navigation.hpp"
#include "route_maps.hpp"

namespace butai::navigation {
namespace {

using detail::Slot;
using Phase = LinkTurn::Phase;

struct TrafficParameters {
  float queueRadii = 2.5f;  // An agent asks for its turn from this far, and waits there, clear of the link's start.
  float queueDistance = 0.3f;
  float startRange = 0.15f;  // It sets off from this near the start. For a drop, its radius will do.
  float exitRadii = 0.9f;    // The end is taken if another agent is this near it, as a part of both their radii.
  // After this long an agent goes though the end is taken, unless this many rest near it at its own goal.
  int packedCount = 6;
  float packedRadii = 2;
  float exitPatience = 2;
  float pushSeconds = 1.5f;    // After this it pushes its way to the start, as it must on a crowded ledge.
  float approachSeconds = 3;   // It loses its turn if it doesn't get to the start.
  float stuckSeconds = 20;     // Of waiting for a lift, or behind one agent.
  float retrySeconds = 10;     // At a link that it keeps failing to cross.
  float queueLength = 10;      // Those who head for a busy link from this near are in its queue.
  float queuedSeconds = 1.5f;  // Their timers stop here, well short of Stuck.
};
constexpr TrafficParameters kTraffic;

// Both directions of a game's link are one. Drops and jumps differ by size, and clash if they end near each other.
bool Clash(const nav::LinkStep& a, const nav::LinkStep& b, float radius) {
  if (a.id != 0 || b.id != 0) return a.id == b.id;
  const auto isNear = [&](Vec3 first, Vec3 second) { return Distance(first, second) < 2 * radius; };
  const bool isOncoming = Distance(a.from, b.to) < 4 * radius && Distance(a.to, b.from) < 4 * radius;
  return isNear(a.from, b.from) || isNear(a.to, b.to) || isOncoming;
}

bool IsUnderWay(const LinkTurn& turn) {
  return turn.phase != Phase::Approach && std::max(turn.seconds, turn.liftSeconds) < kTraffic.stuckSeconds;
}

// A lift has a timer of its own, and one that steps off another body has got across.
bool MayFail(const LinkTurn& turn) {
  return turn.phase == Phase::Cross && !turn.crossing.manual && turn.link.kind != nav::LinkKind::Lift &&
         turn.link.kind != nav::LinkKind::Teleport;
}

class LinkTraffic {
 public:
  LinkTraffic(detail::Engine& engine, std::vector<LinkTurn>& turns, std::vector<LinkRequest>& requests)
      : engine_(engine), world_(engine.world), turns_(turns), requests_(requests) {}

  void Run() {
    std::erase_if(turns_, [&](LinkTurn& turn) { return !Continue(turn); });
    std::erase_if(requests_, [](const LinkRequest& request) { return request.slot == detail::kNoSlot; });
    constexpr int kTicksBetweenQueueChecks = 8;
    if (!turns_.empty() && engine_.stage.TickCount() % kTicksBetweenQueueChecks == 0) KeepQueuesPatient();
    if (requests_.empty()) return;
    std::ranges::sort(requests_, {},
                      [&](const LinkRequest& r) { return std::pair(r.distance, world_.records[r.slot].id); });
    ListAgentsByX();
    for (const LinkRequest& request : requests_) Answer(request);
  }

 private:
  [[nodiscard]] LinkBody BodyAt(Slot slot) const {
    const AgentSize size = SizeOf(world_.Pool<Collider>().Find(slot), world_.Pool<Transform>()[slot]);
    const Collider* collider = world_.Pool<Collider>().Find(slot);
    const bool isSolid = collider != nullptr && collider->enabled && !collider->trigger;
    return {*world_.records[slot].object, size.feet, size.radius, size.height,
            isSolid && world_.Pool<Body>()[slot].gravity > 0};
  }

  // False when the turn is over.
  bool Continue(LinkTurn& turn) {
    if (world_.Find(turn.agent.Key()) == nullptr) return false;
    const Slot slot = turn.agent.Key().slot;
    Agent* agent = agents_.Find(slot);
    const bool isAble = agent != nullptr && agent->enabled && !agent->internal.isSuspended && world_.IsActive(slot) &&
                        detail::IsDynamic(world_, slot);
    // It has its turn already, so its request needs no answer.
    const auto request = std::ranges::find(requests_, slot, &LinkRequest::slot);
    if (request != requests_.end()) request->slot = detail::kNoSlot;
    const bool isWanted = request != requests_.end() && request->link.to == turn.link.to;
    const float dt = world_.StepLengthOf(slot);
    if (dt == 0 && isAble) return true;
    if (turn.phase == Phase::Approach) {
      turn.seconds += dt;
      if (agent != nullptr) agent->internal.link = {};
      if (!isAble || !isWanted || turn.seconds > kTraffic.approachSeconds) return false;
      if (!IsAtStart(slot, *request)) {
        if (turn.seconds > kTraffic.pushSeconds) PushToStart(turn, *agent);
        return true;
      }
      Begin(turn, *agent);
    }
    // The game may teleport an agent over a link that it has taken charge of.
    const bool isMoved = !turn.crossing.manual && world_.CountTeleports(slot) != turn.teleports;
    const bool hasEnded = !isAble || !agent->internal.link.isCrossing || agent->internal.link.isFinishAsked ||
                          isMoved || (turn.phase == Phase::AwaitLift && !isWanted) ||
                          MoveAlongLink(turn, BodyAt(slot), dt);
    if (hasEnded && isAble && !isMoved && MayFail(turn)) CountFailure(turn.link, slot);
    hasEnded ? End(turn, agent) : ShowCrossing(turn, *agent);
    turn.seconds += dt;
    return !hasEnded;
  }

  [[nodiscard]] bool IsAtStart(Slot slot, const LinkRequest& request) const {
    const LinkBody body = BodyAt(slot);
    const bool isDrop = request.link.kind == nav::LinkKind::Drop;
    const float step = agents_[slot].maxSpeed * dt_;
    return request.distance <= std::max({kTraffic.startRange, step, isDrop ? body.radius : 0}) &&
           (!body.falls || world_.Pool<Body>()[slot].IsGrounded());
  }

  void PushToStart(const LinkTurn& turn, Agent& agent) const {
    const Vec2 way = ToGround(turn.link.from - BodyAt(turn.agent.Key().slot).feet);
    agent.internal.link = {.velocity = ClampLength(way / dt_, agent.maxSpeed / 2), .isPushing = true};
  }

  void Begin(LinkTurn& turn, Agent& agent) {
    const bool rides = turn.link.kind == nav::LinkKind::Lift && !turn.crossing.manual;
    turn.phase = rides ? Phase::AwaitLift : Phase::Cross;
    turn.seconds = 0;
    turn.teleports = world_.CountTeleports(turn.agent.Key().slot);
    agent.internal.link = {.kind = turn.link.kind, .isCrossing = true};
    if (turn.crossing.manual) world_.Pool<Body>()[turn.agent.Key().slot].velocity = {};
    engine_.stage.Post(turn.agent, Agent::LinkEntered{turn.link});
  }

  void ShowCrossing(const LinkTurn& turn, Agent& agent) const {
    const Slot slot = turn.agent.Key().slot;
    // While it waits for a lift it is still routed, so that it can change its mind.
    agent.internal.link.isCommitted = turn.phase != Phase::AwaitLift;
    agent.internal.link.isManual = turn.crossing.manual;
    memories_.progress[slot] = {.isStuck = turn.liftSeconds > kTraffic.stuckSeconds};
    if (detail::AgentRareState* rare = memories_.rare->Find(slot)) *rare = {.linkFailures = rare->linkFailures};
    agent.internal.isStuck = memories_.progress[slot].isStuck;
    agent.internal.isPacked = false;
    agent.internal.secondsHeld = 0;
    detail::AgentSteerTarget& target = agent.internal.steerTarget;
    target.status = NavStatus::Moving;
    target.mode = static_cast<std::uint8_t>(MoveMode::CrossingLink);
    target.point = ToGround(turn.link.to);
    const bool isTeleport = turn.link.kind == nav::LinkKind::Teleport;
    target.remaining = (isTeleport ? 0 : Distance(BodyAt(slot).feet, turn.link.to)) + turn.lengthAfter;
  }

  void CountFailure(const nav::LinkStep& link, Slot slot) const {
    detail::AgentLinkFailures& failures = memories_.rare->Write(slot).linkFailures;
    const LinkBody body = BodyAt(slot);
    const bool isAtEnd = Distance(ToGround(body.feet), ToGround(link.to)) < 3 * body.radius &&
                         std::abs(body.feet.y - link.to.y) < agents_[slot].internal.stepHeight + body.radius / 2;
    const bool isSame = failures.end == link.to;
    if (!isAtEnd) failures = {link.to, isSame ? failures.count + 1 : 1};
    if (isAtEnd && isSame) failures = {};
    agents_[slot].internal.keepsMissingLink = failures.count >= detail::AgentLinkFailures::kMaxCount;
  }

  // It waits at a link that it keeps failing to cross, so that it says Stuck between its tries.
  [[nodiscard]] bool IsPutOff(Slot slot, const nav::LinkStep& link) const {
    return agents_[slot].internal.keepsMissingLink && memories_.rare->Read(slot).linkFailures.end == link.to &&
           memories_.progress[slot].blockedSeconds < kTraffic.retrySeconds;
  }

  void End(const LinkTurn& turn, Agent* agent) {
    engine_.stage.Post(turn.agent, Agent::LinkLeft{turn.link});
    if (agent == nullptr) return;
    agent->internal.link = {};
    // It has no route until the next tick, and meanwhile slows down at the link's end.
    detail::AgentSteerTarget& target = agent->internal.steerTarget;
    target = {.point = ToGround(turn.link.to),
              .remaining = turn.lengthAfter,
              .status = NavStatus::Moving,
              .mode = static_cast<std::uint8_t>(MoveMode::CrossingLink),
              .mapIndex = target.mapIndex};
    Body* body = world_.Pool<Body>().Find(turn.agent.Key().slot);
    if (body != nullptr && !agent->internal.isSuspended &&
        (body->IsGrounded() || turn.link.kind == nav::LinkKind::Ladder))
      body->velocity = FromGround(ClampLength(ToGround(body->velocity), agent->maxSpeed / 2));
  }

  void KeepQueuesPatient() const {
    for (const Slot slot : engine_.SlotsWith<Agent>()) {
      const detail::AgentState& state = agents_[slot].internal;
      detail::AgentProgress& progress = memories_.progress[slot];
      if (progress.stalledSeconds <= kTraffic.queuedSeconds || state.steerTarget.status != NavStatus::Moving) continue;
      const Vec3 position = world_.Pool<Transform>()[slot].position;
      const auto isAwaited = [&](const LinkTurn& turn) {
        const Vec2 start = ToGround(turn.link.from);
        return IsUnderWay(turn) && Distance(position, turn.link.from) < kTraffic.queueLength &&
               Distance(state.steerTarget.point, start) < Distance(ToGround(position), start);
      };
      if (std::ranges::none_of(turns_, isAwaited)) continue;
      progress.stalledSeconds = kTraffic.queuedSeconds;
      progress.blockedSeconds = std::min(progress.blockedSeconds, kTraffic.queuedSeconds);
    }
  }

  void ListAgentsByX() {
    thread_local auto& agents = butai::detail::MakeThreadLocal<std::vector<std::pair<float, Slot>>>();
    agents.clear();
    // Only those that are near some link's end, so that a horde is not sorted for a few at a ledge.
    collision::Aabb ends{requests_.front().link.to, requests_.front().link.to};
    for (const LinkRequest& request : requests_) ends = collision::Union(ends, {request.link.to, request.link.to});
    ends = collision::Expand(ends, kExitSearchRange);
    for (const Slot slot : engine_.SlotsWith<Agent>()) {
      const Vec3 position = world_.Pool<Transform>()[slot].position;
      if (collision::Overlaps(ends, {position, position})) agents.emplace_back(position.x, slot);
    }
    std::ranges::sort(agents);
    agentsByX_ = agents;
  }

  enum class Exit { Free, Taken, Packed };

  [[nodiscard]] Exit StateOfExit(const LinkRequest& request) const {
    const LinkBody self = BodyAt(request.slot);
    const Vec3 end = request.link.to;
    bool isTaken = false;
    int resting = 0;
    for (auto at = std::ranges::lower_bound(agentsByX_, std::pair(end.x - kExitSearchRange, Slot{0}));
         at != agentsByX_.end() && at->first < end.x + kExitSearchRange; ++at) {
      const Slot slot = at->second;
      const Collider* collider = world_.Pool<Collider>().Find(slot);
      const AgentSize other = SizeOf(collider, world_.Pool<Transform>()[slot]);
      const float radii = Distance(ToGround(other.feet), ToGround(end)) / (self.radius + other.radius);
      if (!(radii < kTraffic.packedRadii) || other.feet.y >= end.y + self.height ||
          other.feet.y + other.height <= end.y || slot == request.slot || collider == nullptr || !collider->enabled ||
          !world_.IsActive(slot))
        continue;
      const Agent& agent = agents_[slot];
      const bool rests = agent.internal.isPacked || agent.internal.steerTarget.status == NavStatus::Arrived;
      resting +=
          rests && agent.internal.steerTarget.goalKey == agents_[request.slot].internal.steerTarget.goalKey ? 1 : 0;
      isTaken = isTaken || radii < kTraffic.exitRadii;
    }
    return !isTaken ? Exit::Free : resting < kTraffic.packedCount ? Exit::Taken : Exit::Packed;
  }

  void Answer(const LinkRequest& request) {
    Agent& agent = agents_[request.slot];
    const float radius = BodyAt(request.slot).radius;
    const auto holder = std::ranges::find_if(turns_, [&](const LinkTurn& turn) {
      return turn.surface == request.surface && Clash(turn.link, request.link, radius);
    });
    if (holder == turns_.end()) {
      const Exit exit = IsPutOff(request.slot, request.link) ? Exit::Packed : StateOfExit(request);
      if (exit == Exit::Free ||
          (exit == Exit::Taken && memories_.progress[request.slot].blockedSeconds > kTraffic.exitPatience)) {
        const NavSurface& surface = engine_.stage.Get(request.surface);
        const float length =
            request.link.kind == nav::LinkKind::Teleport ? 0 : Distance(request.link.from, request.link.to);
        turns_.push_back({.agent = Handle<>(world_.KeyAt(request.slot)),
                          .surface = request.surface,
                          .link = request.link,
                          .crossing = detail::MapAccess::CrossingOf(surface, request.link.id),
                          .lengthAfter = std::max(request.lengthAfter - length, 0.0f)});
        return;
      }
    } else if (IsUnderWay(*holder)) {
      // Waiting for one that is on its way over is not being stuck.
      memories_.progress[request.slot].blockedSeconds = memories_.progress[request.slot].stalledSeconds = 0;
    }
    agent.internal.steerTarget.brakingRoom = 0;
    agent.internal.steerTarget.mode = static_cast<std::uint8_t>(MoveMode::WaitingForLink);
  }

  static constexpr float kExitSearchRange = 3;

  detail::Engine& engine_;
  const detail::World& world_;
  std::vector<LinkTurn>& turns_;
  std::vector<LinkRequest>& requests_;
  const detail::PoolView<Agent> agents_ = world_.Pool<Agent>();
  const detail::AgentMemories memories_ = MemoriesOfAgents(engine_);
  const float dt_ = world_.StepLength();
  std::span<const std::pair<float, Slot>> agentsByX_;
};

}  // namespace

std::optional<LinkRequest> LinkRequestOf(const RouteQuery& query, const FollowerState& follower) {
  const float cellSize = query.map->cellSize;
  const float distance = Distance(query.from, follower.waypoint.at) * cellSize;
  const float queueRange = kTraffic.queueRadii * query.radius * cellSize + kTraffic.queueDistance;
  // It may have fallen, or be on a stair that passes under the link's start.
  if (distance > queueRange || std::abs(query.fromHeight - follower.waypoint.height) > 2 * queueRange) return {};
  const auto link =
      WithRouteMap(query, [&](const RouteMap& map) { return map.FindLink(follower.waypoint, follower.linkEnd); });
  if (!link) return {};
  return LinkRequest{
      .surface = {}, .link = *link, .distance = distance, .lengthAfter = follower.lengthAfter * cellSize};
}

void UpdateLinkTraffic(detail::Engine& engine, std::vector<LinkTurn>& turns, std::vector<LinkRequest>& requests) {
  LinkTraffic(engine, turns, requests).Run();
}

}  // namespace butai::navigation
