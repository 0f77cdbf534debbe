#include "navigation_system.hpp"

#include <algorithm>

#include "butai/stage/agent.hpp"
#include "butai/stage/cell_map.hpp"
#include "navigation/navigation.hpp"
#include "overlays.hpp"
#include "physics/shapes.hpp"
#include "world/engine.hpp"

namespace butai {
namespace detail {

struct MapAccess {
  static navigation::MapView Update(CellMap& map) { return map.Update(); }
  static navigation::MapView Peek(const CellMap& map) { return map.GetView(map.Id()); }
};

namespace {

// Turns what an agent asked for into a request on the ground plane.
class GoalReader {
 public:
  explicit GoalReader(const World& world)
      : world_(world), transforms_(world.Pool<Transform>()), colliders_(world.Pool<Collider>()) {}

  [[nodiscard]] navigation::MoveRequest Read(Slot slot, const Agent& agent, const navigation::MapView* map) const {
    const AgentGoal& asked = agent.internal.goal;
    const bool follows = asked.target.id != 0;
    if (follows && world_.Find(asked.target) == nullptr) return {};
    const Disc self = DiscOf(slot);
    const Disc target = follows ? DiscOf(asked.target.slot) : Disc{asked.point, 0};
    const float stopDistance = follows ? self.radius + target.radius + agent.stoppingGap : 0;
    return {true,
            map,
            asked.target.id,
            self.center,
            target.center,
            self.radius,
            stopDistance,
            agent.maxSpeed * agent.maxSpeed / std::max(agent.acceleration, 1e-3f)};
  }

 private:
  struct Disc {
    Vec2 center;
    float radius;
  };

  [[nodiscard]] Disc DiscOf(Slot slot) const {
    const auto discAt = [collider = colliders_.Find(slot)](const Transform& place) {
      return Disc{ToGround(place.position), collider != nullptr ? GroundRadius(*collider, place.scale) : 0};
    };
    return world_.records[slot].parent == kNoSlot ? discAt(transforms_[slot]) : discAt(world_.WorldTransform(slot));
  }

  const World& world_;
  PoolView<Transform> transforms_;
  PoolView<Collider> colliders_;
};

// The stage's agents, as the router asks for them.
class StageAgents {
 public:
  StageAgents(Engine& engine, NavigationState& state, std::span<const navigation::MapView> mapViews)
      : engine_(engine),
        state_(state),
        mapViews_(mapViews),
        slots_(engine.SlotsWith<Agent>()),
        agents_(engine.world.Pool<Agent>()),
        reader_(engine.world) {
    if (!slots_.empty() && slots_.back() >= state_.navAgents.size()) state_.navAgents.resize(slots_.back() + 1);
  }

  [[nodiscard]] std::size_t size() const { return slots_.size(); }

  template <class Visit>
  void ForEachRange(const Visit& visit) const {
    engine_.jobs.ForEachRange(size(), visit);
  }

  [[nodiscard]] navigation::MoveRequest RequestOf(std::size_t i) const {
    const Agent& agent = agents_[slots_[i]];
    if (!agent.internal.goal.isSet || !agent.enabled || agent.internal.isSuspended ||
        !engine_.world.IsActive(slots_[i]))
      return {};
    return reader_.Read(slots_[i], agent, MapViewOf(agent.map.Id()));
  }

  [[nodiscard]] navigation::NavAgent& NavAgentOf(std::size_t i) const {
    navigation::NavAgent& navAgent = state_.navAgents[slots_[i]];
    // A new agent must not take over the state of the last one in its slot.
    if (agents_[slots_[i]].internal.steerTarget.status != navAgent.status) navAgent = {};
    return navAgent;
  }

  void Publish(std::size_t i, const navigation::NavAgent& navAgent) const {
    AgentState& state = agents_[slots_[i]].internal;
    state.goal.isSet = false;
    // Field by field: assigning a whole struct goes through the stack, which stalls store forwarding.
    state.steerTarget.point = navAgent.steerPoint;
    state.steerTarget.remaining = navAgent.remaining;
    state.steerTarget.brakingRoom = navAgent.brakingRoom;
    state.steerTarget.goalKey = navAgent.status == NavStatus::Idle ? 0 : KeyOfGoal(state.goal);
    state.steerTarget.status = navAgent.status;
    state.steerTarget.mode = static_cast<std::uint8_t>(navAgent.mode);
  }

 private:
  static std::uint32_t KeyOfGoal(const AgentGoal& goal) {
    if (goal.target.id != 0) return goal.target.id;
    return static_cast<std::uint32_t>(navigation::HashOfPoint(goal.point)) | 0x80000000U;
  }

  [[nodiscard]] const navigation::MapView* MapViewOf(std::uint32_t id) const {
    const std::vector<ObjectKey>& maps = state_.maps;
    const auto at = std::partition_point(maps.begin(), maps.end(), [id](ObjectKey map) { return map.id < id; });
    return at != maps.end() && at->id == id ? &mapViews_[at - maps.begin()] : nullptr;
  }

  Engine& engine_;
  NavigationState& state_;
  std::span<const navigation::MapView> mapViews_;
  const std::vector<Slot>& slots_;
  PoolView<Agent> agents_;
  GoalReader reader_;
};

void DrawRoute(const StageMember& member, DrawList& list) {
  std::vector<Vec3> points = RouteOf(member);
  if (points.empty()) return;
  const Vec3 drawn = member.DrawnTransform().position;
  points.front() = drawn;
  for (std::size_t i = 1; i < points.size(); ++i) {
    list.AddLine(FromGround(ToGround(points[i - 1]), drawn.y), FromGround(ToGround(points[i]), drawn.y),
                 colors::kYellow, 3);
  }
}

}  // namespace

void AddNavigationSystem(Engine& engine) { engine.Add<NavigationSystem>(); }

void NavigationSystem::Step() {
  const World& world = GetEngine().world;
  NavigationState& state = GetState();
  std::erase_if(state.maps, [&](ObjectKey key) { return world.Find(key) == nullptr; });
  mapViews_.clear();
  for (const ObjectKey key : state.maps)
    mapViews_.push_back(MapAccess::Update(static_cast<CellMap&>(*world.Find(key))));

  StageAgents agents(GetEngine(), state, mapViews_);
  state.router.Step(agents, mapViews_, scratch_);
}

void NavigationSystem::OnComponentAdded(Slot slot, const StoredType& type) {
  constexpr float kAgentTurnSpeed = 10;
  if (type.id != TypeIdOf<Agent>()) return;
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

void NavigationSystem::Describe(Fields& fields) const { fields.Add("router", GetState().router.Hash()); }

void NavigationSystem::ListSharedBlocks(SharedBlocks& blocks) const {
  constexpr std::size_t kBytesPerCell = 8;  // Of a flow field or a search, and about that of a grid.
  const NavigationState& state = GetState();
  std::size_t largest = 0;
  for (const ObjectKey key : state.maps) {
    const auto* map = static_cast<const CellMap*>(GetEngine().world.Find(key));
    if (map == nullptr) continue;
    blocks[&map->GetGrid()] = kBytesPerCell * map->Width() * map->Height();
    largest = std::max(largest, blocks[&map->GetGrid()]);
  }
  for (const navigation::SharedGoal& goal : state.router.GetSharedGoals().All()) {
    for (const navigation::Field& field : goal.fields) blocks[field.flow.get()] = largest;
  }
  blocks[state.router.GetPlanner().UnfinishedSearch()] = largest;
  blocks.erase(nullptr);
}

}  // namespace detail

void Agent::Describe(Fields& fields) const {
  fields.Add("status", ToString(GetStatus()));
  fields.Add("map", map);
  fields.Add("maxSpeed", maxSpeed);
  fields.Add("remaining", internal.steerTarget.remaining);
  fields.Add("secondsHeld", internal.progress.blockedSeconds);
  fields.Add("enabled", enabled);
  if (!fields.WantsAllState()) return;
  fields.Add("acceleration", acceleration);
  fields.Add("slowingDistance", slowingDistance);
  fields.Add("stoppingGap", stoppingGap);
  fields.Add("hasGoal", internal.goal.isSet);
  fields.Add("goalPoint", internal.goal.point);
  fields.Add("goalTarget", Handle<>(internal.goal.target));
  fields.Add("steerPoint", internal.steerTarget.point);
  internal.progress.Describe(fields);
}

std::string_view Agent::GetReason() const {
  if (internal.isSuspended) return "its fighter staggers or is dead";
  if (internal.progress.isPacked) return "packed against others that have arrived";
  if (internal.progress.isStuck) return "held up by something that is not on the map";
  return navigation::ReasonFor(internal.steerTarget.status,
                               static_cast<navigation::MoveMode>(internal.steerTarget.mode));
}

std::vector<Vec3> RouteOf(const StageMember& member) {
  const auto& agent = member.GetComponent<Agent>();
  const detail::World& world = detail::Access::EngineOf(member).world;
  const detail::Slot slot = detail::Access::SlotOf(member);
  const detail::NavigationState& state = detail::SystemOf<detail::NavigationSystem>(member).GetState();
  if (agent.internal.steerTarget.status != NavStatus::Moving || slot >= state.navAgents.size()) return {};
  const CellMap* cellMap = member.Find(agent.map);
  const navigation::MapView map = cellMap != nullptr ? detail::MapAccess::Peek(*cellMap) : navigation::MapView{};
  const navigation::MoveRequest request =
      detail::GoalReader(world).Read(slot, agent, cellMap != nullptr ? &map : nullptr);
  if (!request.isSet) return {};
  std::vector<Vec3> points;
  const float height = member.Position().y;
  for (const Vec2 point : state.router.Trace(request, state.navAgents[slot])) {
    points.push_back(FromGround(point, height));
  }
  return points;
}

}  // namespace butai
