#include "stage/navigation/navigation.hpp"

#include <algorithm>
#include <bit>

#include "butai/stage/agent.hpp"
#include "butai/stage/cell_map.hpp"
#include "stage/engine.hpp"

namespace butai {
namespace detail {

struct MapAccess {
  static navigation::Ground Update(CellMap& map) { return map.Update(); }
  static navigation::Ground Peek(const CellMap& map) { return map.GetGround(map.Id()); }
};

namespace {

// Turns what an agent asked for into a goal on the ground.
class GoalReader {
 public:
  explicit GoalReader(const World& world)
      : world_(world), transforms_(world.Pool<Transform>()), colliders_(world.Pool<Collider>()) {}

  [[nodiscard]] navigation::Goal Read(Slot slot, const Agent& agent, const navigation::Ground* ground) const {
    const AgentGoal& asked = agent.internal.goal;
    const bool follows = asked.target.id != 0;
    if (follows && world_.Find(asked.target) == nullptr) return {};
    const Disc self = DiscOf(slot);
    const Disc target = follows ? DiscOf(asked.target.slot) : Disc{asked.point, 0};
    const float stopDistance = follows ? self.radius + target.radius + agent.stoppingGap : 0;
    return {true,
            ground,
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
  explicit StageAgents(Engine& engine)
      : engine_(engine),
        state_(engine.world.navigation),
        slots_(engine.GetRosters().agents),
        agents_(engine.world.Pool<Agent>()),
        reader_(engine.world) {
    if (!slots_.empty() && slots_.back() >= state_.courses.size()) state_.courses.resize(slots_.back() + 1);
  }

  [[nodiscard]] std::size_t size() const { return slots_.size(); }

  template <class Visit>
  void ForEachRange(const Visit& visit) const {
    engine_.jobs.ForEachRange(size(), visit);
  }

  [[nodiscard]] navigation::Goal GoalOf(std::size_t i) const {
    const Agent& agent = agents_[slots_[i]];
    if (!agent.internal.goal.isSet || !agent.enabled || !engine_.world.IsActive(slots_[i])) return {};
    return reader_.Read(slots_[i], agent, GroundOf(agent.map.Id()));
  }

  [[nodiscard]] navigation::Course& CourseOf(std::size_t i) const {
    navigation::Course& course = state_.courses[slots_[i]];
    // A new agent must not take over the course of the last one in its slot.
    if (agents_[slots_[i]].internal.guidance.status != course.status) course = {};
    return course;
  }

  void Publish(std::size_t i, const navigation::Course& course) const {
    AgentState& state = agents_[slots_[i]].internal;
    state.goal.isSet = false;
    // Field by field: a whole struct goes by way of the stack, and stalls on reading back its own narrow stores.
    state.guidance.steerAt = course.steerAt;
    state.guidance.remaining = course.remaining;
    state.guidance.brakingRoom = course.brakingRoom;
    state.guidance.goalKey = course.status == NavStatus::Idle ? 0 : KeyOfGoal(state.goal);
    state.guidance.status = course.status;
    state.guidance.way = static_cast<std::uint8_t>(course.way);
  }

 private:
  static std::uint32_t KeyOfGoal(const AgentGoal& goal) {
    if (goal.target.id != 0) return goal.target.id;
    return (std::bit_cast<std::uint32_t>(goal.point.x + 0.0f) * 0x9E3779B1U +
            std::rotl(std::bit_cast<std::uint32_t>(goal.point.y + 0.0f), 13) * 0x85EBCA6BU) |
           0x80000000U;
  }

  [[nodiscard]] const navigation::Ground* GroundOf(std::uint32_t id) const {
    const std::vector<ObjectKey>& maps = state_.maps;
    const auto at = std::partition_point(maps.begin(), maps.end(), [id](ObjectKey map) { return map.id < id; });
    return at != maps.end() && at->id == id ? &engine_.navigation.grounds[at - maps.begin()] : nullptr;
  }

  Engine& engine_;
  NavigationState& state_;
  const std::vector<Slot>& slots_;
  PoolView<Agent> agents_;
  GoalReader reader_;
};

}  // namespace

void ServeGoals(Engine& engine) {
  const World& world = engine.world;
  NavigationState& state = engine.world.navigation;
  std::vector<navigation::Ground>& grounds = engine.navigation.grounds;
  std::erase_if(state.maps, [&](ObjectKey map) { return world.Find(map) == nullptr; });
  grounds.clear();
  for (const ObjectKey map : state.maps) grounds.push_back(MapAccess::Update(static_cast<CellMap&>(*world.Find(map))));

  StageAgents agents(engine);
  state.router.Step(agents, grounds, engine.navigation.router);
}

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

}  // namespace detail

std::string_view Agent::GetReason() const {
  if (internal.progress.isPacked) return "packed against others that have arrived";
  if (internal.progress.isStuck) return "held up by something that is not on the map";
  return navigation::ReasonFor(internal.guidance.status, static_cast<navigation::Way>(internal.guidance.way));
}

std::vector<Vec3> RouteOf(const StageMember& member) {
  const auto& agent = member.GetComponent<Agent>();
  const detail::World& world = detail::Access::EngineOf(member).world;
  const detail::Slot slot = detail::Access::SlotOf(member);
  if (agent.internal.guidance.status != NavStatus::Moving || slot >= world.navigation.courses.size()) return {};
  const CellMap* map = member.Find(agent.map);
  const navigation::Ground ground = map != nullptr ? detail::MapAccess::Peek(*map) : navigation::Ground{};
  const navigation::Goal goal = detail::GoalReader(world).Read(slot, agent, map != nullptr ? &ground : nullptr);
  if (!goal.isSet) return {};
  std::vector<Vec3> points;
  const float height = member.Position().y;
  for (const Vec2 point : world.navigation.router.Trace(goal, world.navigation.courses[slot])) {
    points.push_back(FromGround(point, height));
  }
  return points;
}

}  // namespace butai
