// What a game can ask of an agent.
#include "butai/stage/agent.hpp"

#include "agent_goals.hpp"
#include "map_access.hpp"
#include "nav/surface_query.hpp"
#include "navigation/navigation.hpp"
#include "navigation_system.hpp"
#include "world/engine.hpp"

namespace butai {

bool detail::IsQueuedAtLink(const Agent& agent) {
  return static_cast<navigation::MoveMode>(agent.internal.steerTarget.mode) == navigation::MoveMode::WaitingForLink &&
         !agent.internal.keepsMissingLink;
}

const GameObject* detail::MapOf(const StageMember& member, const Agent& agent) {
  if (!agent.surface.IsNull()) return member.Find(agent.surface);
  if (!agent.map.IsNull()) {
    const CellMap* map = member.Find(agent.map);
    const NavSurface* surface = map != nullptr ? member.Find(map->GetSurface()) : nullptr;
    return surface != nullptr ? static_cast<const GameObject*>(surface) : map;
  }
  for (const ObjectKey key : SystemOf<NavigationSystem>(member).GetState().maps) {
    const GameObject* map = member.Find(Handle<>(key));
    if (map != nullptr && map->As<NavSurface>() != nullptr) return map;
  }
  return nullptr;
}

void Agent::Describe(Fields& fields) const {
  fields.Add("status", ToString(GetStatus()));
  fields.Add("map", map);
  if (!surface.IsNull()) fields.Add("surface", surface);
  if (internal.link.isCrossing) fields.Add("link", ToString(internal.link.kind));
  fields.Add("maxSpeed", maxSpeed);
  fields.Add("remaining", internal.steerTarget.remaining);
  fields.Add("secondsHeld", internal.secondsHeld);
  fields.Add("enabled", enabled);
  if (!fields.WantsAllState()) return;
  fields.Add("acceleration", acceleration);
  fields.Add("slowingDistance", slowingDistance);
  fields.Add("stoppingGap", stoppingGap);
  fields.Add("links", links.Bits());
  fields.Add("keepsToMap", keepsToMap);
  fields.Add("hasGoal", internal.goal.isSet);
  fields.Add("goalPoint", internal.goal.point);
  fields.Add("goalTarget", Handle<>(internal.goal.target));
  fields.Add("steerPoint", internal.steerTarget.point);
  fields.Add("isFinishAsked", internal.link.isFinishAsked);
}

std::string_view Agent::GetReason() const {
  const detail::AgentSteerTarget& target = internal.steerTarget;
  const auto mode = static_cast<navigation::MoveMode>(target.mode);
  if (internal.isSuspended)
    return internal.isAnimated ? "a move or a clip is moving it" : "its fighter staggers or is dead";
  if (target.isImmobile && target.status == NavStatus::Moving)
    return "it can't move, as it has a parent or its Body is switched off";
  if (target.isBelowGoal && GetStatus() == NavStatus::Unreachable)
    return "the goal is on something that it can't get onto";
  if (internal.isPacked) return "packed against others that have arrived";
  if (internal.isStuck && mode == navigation::MoveMode::CrossingLink) return "the lift doesn't come or go";
  if (internal.isStuck && mode != navigation::MoveMode::WaitingForLink)
    return "held up by something that is not on the map";
  if (internal.isStuck && internal.keepsMissingLink) return "it keeps missing the end of a link";
  return navigation::ReasonFor(target.status, mode);
}

std::vector<Vec3> RouteOf(const StageMember& member) {
  const auto& agent = member.GetComponent<Agent>();
  const detail::GoalReader reader(detail::Access::EngineOf(member).world);
  const detail::Slot slot = detail::Access::SlotOf(member);
  const detail::NavigationState& state = detail::SystemOf<detail::NavigationSystem>(member).GetState();
  if (agent.internal.steerTarget.status != NavStatus::Moving || slot >= state.navAgents.size()) return {};
  const Vec3 position = member.Position();
  const navigation::AgentSize size = reader.SizeAt(slot);
  const Vec3 lift = kUp * (size.height / 2);
  for (const navigation::LinkTurn& turn : state.linkTurns) {
    if (agent.internal.link.isCommitted && turn.agent.Key().slot == slot) return {position, turn.link.to + lift};
  }

  const GameObject* object = detail::MapOf(member, agent);
  const navigation::MapView map = object != nullptr ? detail::MapAccess::Peek(*object) : navigation::MapView{};
  const navigation::MoveRequest request = reader.Read(slot, agent, object != nullptr ? &map : nullptr);
  if (!request.isSet) return {};
  navigation::NavAgent navAgent = state.navAgents[slot];
  navAgent.steerPoint = agent.internal.steerTarget.point;
  std::vector<Vec3> corners = state.router.Trace(request, navAgent);
  if (map.surface == nullptr || corners.empty()) {
    for (Vec3& corner : corners) corner.y = position.y;
    return corners;
  }
  const nav::detail::SurfaceQuery ground(*map.surface, ProfileOf(size, agent));
  corners.back().y = ground.FloorHeight(corners.back()).value_or(corners.back().y);
  std::vector<Vec3> points{corners.front()};
  for (std::size_t i = 1; i < corners.size(); ++i) {
    ground.AddGroundPoints(corners[i - 1], corners[i], points);
    points.push_back(corners[i]);
  }
  for (Vec3& point : points) point += lift;
  return points;
}

}  // namespace butai
