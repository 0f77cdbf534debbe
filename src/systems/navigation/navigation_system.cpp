#include "navigation_system.hpp"

#include <algorithm>
#include <utility>

#include "agent_goals.hpp"
#include "butai/core/misuse.hpp"
#include "map_access.hpp"
#include "nav/grid_sharing.hpp"
#include "navigation/navigation.hpp"
#include "overlays.hpp"
#include "plain_steering.hpp"
#include "world/engine.hpp"

namespace butai::detail {
namespace {

constexpr std::uint16_t kNoMap = AgentSteerTarget::kNoMap;

// The stage's agents, as the router asks for them.
class StageAgents {
 public:
  StageAgents(Engine& engine, NavigationState& state, const MapTable& maps)
      : engine_(engine),
        state_(state),
        maps_(maps),
        slots_(engine.SlotsWith<Agent>()),
        agents_(engine.world.Pool<Agent>()),
        reader_(engine.world),
        tick_(static_cast<std::uint32_t>(engine.stage.TickCount())) {
    if (slots_.empty() || slots_.back() < state_.navAgents.size()) return;
    state_.navAgents.resize(slots_.back() + 1);
    state_.progress.resize(slots_.back() + 1);
    state_.rare.Resize(slots_.back() + 1);
  }

  [[nodiscard]] std::size_t size() const { return slots_.size(); }

  template <class Visit>
  void ForEachToUpdate(std::uint32_t routerTick, bool regroups, const Visit& visit) const {
    static_assert(navigation::PathRequests::kChunkSize == platform::JobSystem::kChunkSize);
    const SteeringPass pass{reader_, lookup_, state_.navAgents, tick_, routerTick, regroups};
    engine_.jobs.ForEachRange(size(), [&](std::size_t first, std::size_t last) {
      PendingAgents pending;
      SteerPlainAgents(pass, std::span(slots_).subspan(first, last - first), pending);
      for (const std::uint8_t place : std::span(pending.places).first(pending.count)) visit(first + place);
    });
  }

  // It notes the agent's map even if it has no goal, as the crowd keeps it on that.
  [[nodiscard]] navigation::MoveRequest RequestOf(std::size_t i) const {
    Agent& agent = agents_[slots_[i]];
    agent.internal.steerTarget.mapIndex = lookup_.MapIndexOf(agent);
    if (agent.internal.steerTarget.isImmobile || agent.internal.steerTarget.status == NavStatus::Idle ||
        engine_.world.records[slots_[i]].parent != kNoSlot || IsBodyCheckDue(slots_[i], tick_))
      reader_.ReadBody(slots_[i], agent.internal);
    if (!agent.internal.goal.isSet || !agent.enabled || agent.internal.isSuspended || agent.internal.link.isCommitted ||
        !engine_.world.IsActive(slots_[i]))
      return {};
    return reader_.Read(slots_[i], agent, MapViewOf(agent));
  }

  [[nodiscard]] navigation::NavAgent& NavAgentOf(std::size_t i) const {
    navigation::NavAgent& navAgent = state_.navAgents[slots_[i]];
    // A new agent must not take over the state of the last one in its slot.
    AgentState& state = agents_[slots_[i]].internal;
    if (std::exchange(state.isNew, false)) {
      state_.progress[slots_[i]] = {};
      if (AgentRareState* rare = state_.rare.Find(slots_[i])) *rare = {};
    }
    if (state.steerTarget.status != navAgent.status) navAgent = {};
    // A teleport may begin and end within one tick, and the route that led to it must not be followed again.
    if (state.steerTarget.mode == static_cast<std::uint8_t>(navigation::MoveMode::CrossingLink) &&
        !state.link.isCrossing)
      navAgent.follower.mapKey = 0;
    return navAgent;
  }

  void Publish(std::size_t i, navigation::NavAgent& navAgent) const {
    const Slot slot = slots_[i];
    AgentState& state = agents_[slot].internal;
    AgentSteerTarget& target = state.steerTarget;
    if (navAgent.remaining <= navigation::kDepartureRange && IsHeldByWall(slot, navAgent)) {
      navAgent.status = NavStatus::Arrived;
      navAgent.remaining = navAgent.brakingRoom = 0;
    }
    if (navAgent.status == NavStatus::Arrived && IsFalling(slot, target.status == NavStatus::Arrived)) {
      navAgent.status = NavStatus::Pending;
      navAgent.mode = navigation::MoveMode::Falling;
    }
    state.goal.isSet = false;
    // Field by field: assigning a whole struct goes through the stack, which stalls store forwarding.
    target.point = navAgent.steerPoint;
    target.remaining = navAgent.remaining;
    target.brakingRoom = navAgent.brakingRoom;
    target.goalKey = navAgent.status == NavStatus::Idle ? 0 : lookup_.KeyOfGoal(state.goal, target.mapIndex);
    target.status = navAgent.status;
    target.mode = static_cast<std::uint8_t>(navAgent.mode);
    // A jump doesn't put a target out of reach.
    target.isBelowGoal = navAgent.follower.isBelowGoal && (target.isBelowGoal || !IsInAir(state.goal.target));
    target.isOnOtherFloor = navAgent.isOnOtherFloor;
    target.isGoalOffMap = navAgent.isGoalOffMap;
  }

  void ListLinkRequests(std::vector<navigation::LinkRequest>& requests) const {
    for (const Slot slot : slots_) {
      const navigation::NavAgent& navAgent = state_.navAgents[slot];
      if (navAgent.status != NavStatus::Moving || !navAgent.follower.hasLink) continue;
      const Agent& agent = agents_[slot];
      navigation::RouteQuery query;
      if (agent.internal.steerTarget.isImmobile || !IsDynamic(engine_.world, slot) ||
          !navigation::Router::MakeQuery(reader_.Read(slot, agent, MapViewOf(agent)), query))
        continue;
      if (auto request = LinkRequestOf(query, navAgent.follower)) {
        request->slot = slot;
        request->surface = Handle<NavSurface>(state_.maps[agent.internal.steerTarget.mapIndex]);
        requests.push_back(*request);
      }
    }
  }

 private:
  // A map is only as exact as its cells, so a wall may keep a body from the last few centimetres.
  [[nodiscard]] bool IsHeldByWall(Slot slot, const navigation::NavAgent& navAgent) const {
    constexpr float kHeldSeconds = 0.2f;
    if (navAgent.status != NavStatus::Moving || navAgent.mode == navigation::MoveMode::LeavingWall ||
        navAgent.follower.hasLink || state_.progress[slot].blockedSeconds < kHeldSeconds)
      return false;
    const Body* body = bodies_.Find(slot);
    return body != nullptr && body->internal.wallNormal != Vec2(0);
  }

  // A hop on the spot doesn't end an arrival, but one that comes through the air has not arrived until it lands.
  [[nodiscard]] bool IsFalling(Slot slot, bool hadArrived) const {
    constexpr float kFasterThanAHop = 6;
    constexpr float kFasterThanAStep = 1;
    const Body* body = bodies_.Find(slot);
    return body != nullptr && !body->IsGrounded() && body->gravity > 0 &&
           body->velocity.y < -(hadArrived ? kFasterThanAHop : kFasterThanAStep);
  }

  [[nodiscard]] bool IsInAir(ObjectKey object) const {
    const Body* body = engine_.world.Find(object) != nullptr ? bodies_.Find(object.slot) : nullptr;
    return body != nullptr && IsDynamic(engine_.world, object.slot) && body->gravity > 0 && !body->IsGrounded();
  }

  [[nodiscard]] const navigation::MapView* MapViewOf(const Agent& agent) const {
    const std::uint16_t index = agent.internal.steerTarget.mapIndex;
    return index != kNoMap ? &maps_.views[index] : nullptr;
  }

  Engine& engine_;
  NavigationState& state_;
  const MapTable& maps_;
  const std::vector<Slot>& slots_;
  PoolView<Agent> agents_;
  PoolView<Body> bodies_ = engine_.world.Pool<Body>();
  GoalReader reader_;
  MapLookup lookup_{state_.maps, maps_};
  std::uint32_t tick_;
};

void DrawRoute(const StageMember& member, DrawList& list) {
  std::vector<Vec3> points = RouteOf(member);
  if (points.empty()) return;
  points.front() = member.DrawnTransform().position;
  for (std::size_t i = 1; i < points.size(); ++i) list.AddLine(points[i - 1], points[i], colors::kYellow, 3);
}

}  // namespace

void AddNavigationSystem(Engine& engine) { engine.Add<NavigationSystem>(); }

std::span<const navigation::MapView> MapsOfThisTick(const Engine& engine) {
  return engine.Get<NavigationSystem>().Maps().views;
}

std::span<const ObjectKey> MapObjects(const Engine& engine) { return engine.Get<NavigationSystem>().GetState().maps; }

AgentMemories MemoriesOfAgents(const Engine& engine) {
  NavigationState& state = engine.Get<NavigationSystem>().GetState();
  return {state.progress, &state.rare};
}

void NavigationSystem::UpdateMaps() {
  const World& world = GetEngine().world;
  std::vector<ObjectKey>& keys = GetState().maps;
  std::erase_if(keys, [&](ObjectKey key) { return world.Find(key) == nullptr; });
  if (keys.size() >= kNoMap)
    ReportMisuse("A stage can have at most 65,534 cell maps and surfaces. Use fewer, larger ones.");
  maps_.views.clear();
  maps_.walkedOn.clear();
  maps_.firstSurface = kNoMap;
  maps_.hasLinks = false;
  const DueObstacles due = obstacles_.TakeDue(GetEngine());
  for (const ObjectKey key : keys) {
    GameObject& map = *world.Find(key);
    auto index = static_cast<std::uint16_t>(maps_.views.size());
    maps_.views.push_back(MapAccess::Update(map, due));
    if (maps_.views.back().surface != nullptr) {
      maps_.firstSurface = std::min(maps_.firstSurface, index);
      maps_.hasLinks = maps_.hasLinks || MapAccess::HasLinks(static_cast<const NavSurface&>(map));
    } else if (const auto surface = std::ranges::find(keys, static_cast<CellMap&>(map).GetSurface().Key());
               surface != keys.end()) {
      index = static_cast<std::uint16_t>(surface - keys.begin());
    }
    maps_.walkedOn.push_back(index);
  }
}

void NavigationSystem::Step() {
  UpdateMaps();
  NavigationState& state = GetState();
  StageAgents agents(GetEngine(), state, maps_);
  state.router.Step(agents, maps_.views, scratch_);
  linkRequests_.clear();
  if (maps_.hasLinks) agents.ListLinkRequests(linkRequests_);
  UpdateLinkTraffic(GetEngine(), state.linkTurns, linkRequests_);
}

void NavigationSystem::OnComponentAdded(Slot slot, const StoredType& type) {
  constexpr float kAgentTurnSpeed = 10;
  if (type.id != TypeIdOf<Agent>()) return;
  // A copy of another agent has only its goal: not its progress, nor its turn at a link.
  AgentState& state = GetEngine().world.Pool<Agent>()[slot].internal;
  state = {.goal = state.goal, .speedShare = state.speedShare, .isSuspended = state.isSuspended};
  AddDefaultComponent(*GetEngine().world.records[slot].object, Body{.turnSpeed = kAgentTurnSpeed});
}

void NavigationSystem::Draw(DrawList& list) const {
  const World& world = GetEngine().world;
  const auto agents = world.Pool<Agent>();
  for (const Slot slot : GetEngine().SlotsWith<Agent>()) {
    if (agents[slot].drawRoute && world.IsShown(slot)) DrawRoute(*world.records[slot].object, list);
  }
}

std::vector<Overlay> NavigationSystem::Overlays() const { return NavigationOverlays(); }

void NavigationSystem::Describe(Fields& fields) const {
  fields.Add("router", GetState().router.Hash());
  for (const Slot slot : GetEngine().SlotsWith<Agent>()) {
    if (GetEngine().world.Pool<Agent>()[slot].internal.isNew || slot >= GetState().progress.size()) continue;
    GetState().progress[slot].Describe(fields);
    GetState().rare.Read(slot).Describe(fields);
  }
  for (const navigation::LinkTurn& turn : GetState().linkTurns) {
    fields.Add("onLink", turn.agent);
    fields.Add("linkEnd", turn.link.to);
    fields.Add("linkPhase", turn.phase);
    fields.Add("linkSeconds", turn.seconds);
    fields.Add("liftSeconds", turn.liftSeconds);
  }
}

void NavigationSystem::ListSharedBlocks(SharedBlocks& blocks) const {
  constexpr std::size_t kSearchBytesPerCell = 8;
  constexpr std::size_t kBytesPerSurfaceCell = 64;
  const NavigationState& state = GetState();
  std::size_t largest = 0;
  for (const ObjectKey key : state.maps) {
    const GameObject* object = GetEngine().world.Find(key);
    if (const auto* map = object != nullptr ? object->As<CellMap>() : nullptr) {
      nav::detail::ListTiles(map->GetGrid(), blocks);
    } else if (const auto* surface = object != nullptr ? object->As<NavSurface>() : nullptr) {
      const collision::Aabb bounds = surface->GetSurface().Bounds();
      const Vec2 across = ToGround(bounds.high - bounds.low) / surface->GetSurface().Options().cellSize;
      const auto cells = static_cast<std::size_t>(across.x * across.y);
      blocks[MapAccess::BakeOf(*surface)] = kBytesPerSurfaceCell * cells;
      largest = std::max(largest, kSearchBytesPerCell * cells);
    }
  }
  for (const navigation::SharedGoal& goal : state.router.GetSharedGoals().All()) {
    for (const navigation::Field& field : goal.fields) {
      if (field.flow != nullptr)
        blocks[field.flow.get()] = field.flow->onGrid.HeapBytes() + field.flow->onSurface.HeapBytes();
    }
  }
  blocks[state.router.GetPlanner().UnfinishedSurfaceSearch()] = largest;
  blocks.erase(nullptr);
}

}  // namespace butai::detail
