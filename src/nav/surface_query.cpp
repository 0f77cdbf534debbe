#include "nav/surface_query.hpp"

#include <algorithm>
#include <limits>

#include "surface_locator.hpp"

namespace butai::nav::detail {
namespace {

// All in metres.
// A goal this high above a floor is on it: it is jumping, or it is the middle of a body.
constexpr float kMaxHover = 2;
// A goal's floor is searched this far, and one and a half radii, for a place where the agent fits.
constexpr float kApproachRange = 1;
// An agent comes up to a goal that it can't get to if there is open ground this near it, and this far below at most.
constexpr float kPerchRange = 3;
constexpr float kMaxPerchHeight = 4;
// An agent that doesn't fit where it stands walks this far to a place where it does, or steps down this far.
constexpr float kEscapeRange = 4;
constexpr float kMaxEscapeDrop = 2;

float RadiusOf(const AgentMap& map) { return static_cast<float>(map.Key().radius) / kCellUnits * map.CellSize(); }

// The point that lies `length` metres toward `to`, or `to` if that is nearer.
Node PointToward(const AgentMap& map, Node from, Node to, float length) {
  const float distance = PointDistance(from, to) * (map.CellSize() / kPointUnits);
  if (length >= distance) return to;
  const Vec2 step = Vec2(to.x - from.x, to.y - from.y) * (length / distance);
  return {from.x + RoundDown(step.x + 0.5f), from.y + RoundDown(step.y + 0.5f)};
}

NodeId WalkWith(SurfaceQuery::Fit fit, const AgentMap& map, Place from, Node to) {
  return fit == SurfaceQuery::Fit::Exact ? WalkClear(map, from, to) : WalkNearlyClear(map, from, to);
}

// Whether a route through a link that is cheaper than its straight line might beat this cost.
bool MayHaveShortcut(const AgentMap& map, Node from, Node to, float metres) {
  float toLink = std::numeric_limits<float>::infinity();
  float fromLink = toLink;
  for (const LinkEdge& link : map.Shortcuts()) {
    toLink = std::min(toLink, PointDistance(from, PlaceOf(map, link.from).at) / kPointUnits);
    fromLink = std::min(fromLink, PointDistance(PlaceOf(map, link.to).at, to) / kPointUnits +
                                      static_cast<float>(link.cost) / kSurfaceStraight);
  }
  return (toLink + fromLink) * map.CellSize() < metres;
}

// Of a clear line of `length` metres that stops on the way to `goal`.
bool IsCheapest(const AgentMap& map, Place start, Node stop, Node goal, float length) {
  const auto lowest = static_cast<float>(map.LowestCost());
  if (MayHaveShortcut(map, start.at, goal, length * lowest)) return false;
  return map.IsUniform() || length < map.CellSize() ||
         SurfaceLineCost(map, start, stop) <= (length + map.CellSize() / 8) * lowest;
}

}  // namespace

SurfaceQuery::SurfaceQuery(const Surface& surface, const AgentProfile& agent)
    : map_(*SurfaceData::Of(surface).GetAgentMap(agent)) {}

std::uint64_t SurfaceQuery::ClassOf(const Surface& surface, const AgentProfile& agent) {
  const ProfileKey key = ProfileKey::Of(agent, surface.Options());
  // The height has at most 27 bits, the step 14, the radius 14 and the kinds 8.
  return static_cast<std::uint64_t>(key.height) << 36 | static_cast<std::uint64_t>(key.step) << 22 |
         static_cast<unsigned>(key.radius) << 8 | key.links.Bits();
}

bool SurfaceQuery::IsUniform() const { return map_.IsUniform(); }
std::size_t SurfaceQuery::FreeCells() const { return map_.FreeCount(); }

int SurfaceQuery::CostAt(Vec3 point) const {
  const Place place = SurfaceLocator(map_).ExactPlace(point);
  return place.IsValid() ? map_.StateOf(place.node).cost : 0;
}

std::optional<SurfaceQuery::Start> SurfaceQuery::FindStart(Vec3 feet) const {
  const SurfaceLocator locator(map_);
  const float radius = RadiusOf(map_);
  const NodeId floor = locator.FloorUnder(feet);
  if (floor != kNoNode) {
    if (!map_.StateOf(floor).Is(NodeState::kCovered)) {
      const NodeId node = locator.NearestJoined(floor, feet, radius + 2 * map_.CellSize(), kAnyNode);
      if (node != kNoNode) return Start{ToWorld(map_, locator.PlaceNear(feet, node)), true};
    }
    if (const NodeId node = locator.NearestJoined(floor, feet, kEscapeRange + radius, kAnyNode); node != kNoNode)
      return Start{map_.PositionOf(node), false};
  }
  // It stands on something small, such as a crate, or in something that was baked after it came.
  const Height level = ToHeight(feet.y);
  const Height highest = floor != kNoNode ? map_.FloorOf(floor).Low() - map_.Layout().step : level + map_.Layout().step;
  const NodeId node = locator.NearestAround(feet, kApproachRange + 2 * radius, [&](NodeId other) {
    const Floor& below = map_.FloorOf(other);
    return below.height <= highest && below.height >= level - ToHeight(kMaxEscapeDrop) && below.ceiling > level;
  });
  return node != kNoNode ? std::optional(Start{map_.PositionOf(node), false}) : std::nullopt;
}

SurfaceQuery::Destination SurfaceQuery::FindDestination(Vec3 from, Vec3 goal, float extent) const {
  const SurfaceLocator locator(map_);
  const Place start = locator.ExactPlace(from);
  if (!start.IsValid() || !map_.IsFree(start.node)) return {Destination::Disconnected};
  ReachableSet reachable(map_, start.node);
  const float range = kApproachRange + 1.5f * RadiusOf(map_) + extent;
  const auto placeOf = [&](NodeId node) { return ToWorld(map_, locator.PlaceNear(goal, node)); };
  const auto approach = [&](NodeId floor) {
    const NodeId nearest = locator.NearestJoined(floor, goal, range, kAnyNode);
    if (nearest == kNoNode || reachable(nearest)) return nearest;
    if (map_.IsFree(floor)) return kNoNode;
    // In a door that is too narrow, it may be approached from the other side.
    const float distance = Distance(ToGround(map_.PositionOf(nearest)), ToGround(goal));
    return locator.NearestJoined(floor, goal, std::min(range, distance + 2 * map_.CellSize()), reachable);
  };

  const NodeId floor = locator.FloorUnder(goal);
  const bool isOnFloor = floor != kNoNode && locator.HeightAbove(goal, floor) <= kMaxHover;
  if (const NodeId node = isOnFloor ? approach(floor) : kNoNode; node != kNoNode)
    return {Destination::AtGoal, placeOf(node)};

  // Ground from which the goal is in the open: lower than its floor, and with no roof in between. A goal with no floor
  // is over a gap, in a wall, or a little under the ground.
  const Height level = isOnFloor ? map_.FloorOf(floor).height : ToHeight(goal.y);
  const Height highest = isOnFloor ? map_.FloorOf(floor).Low() - map_.Layout().step : level + ToHeight(kApproachRange);
  const NodeId beside = locator.NearestAround(goal, kPerchRange + RadiusOf(map_) + extent, [&](NodeId node) {
    const Floor& other = map_.FloorOf(node);
    return other.height <= highest && other.height >= level - ToHeight(kMaxPerchHeight) && other.ceiling > level &&
           reachable(node);
  });
  if (beside != kNoNode) {
    const bool isInReach = level - map_.FloorOf(beside).height <= map_.Key().height / 2 + map_.Layout().step &&
                           Distance(ToGround(map_.PositionOf(beside)), ToGround(goal)) <= range;
    const Destination::Kind inReach = isOnFloor && map_.IsFree(floor) ? Destination::BesideGoal : Destination::AtGoal;
    return {isInReach ? inReach : Destination::BelowGoal, map_.PositionOf(beside)};
  }
  if (floor == kNoNode) return {Destination::NoFloor};
  const NodeId below = isOnFloor ? kNoNode : approach(floor);
  return below != kNoNode ? Destination{Destination::BelowGoal, placeOf(below)}
                          : Destination{Destination::Disconnected};
}

void SurfaceQuery::ListPlaces(Vec2 point, float range, std::vector<Vec3>& places) const {
  const SurfaceLocator locator(map_);
  for (auto [floor, last] = map_.NodesAt(CellOfPoint(ToPoint(map_.Layout(), point))); floor != last; ++floor) {
    const NodeId node = map_.IsFree(floor) ? floor : locator.NearestJoined(floor, FromGround(point), range, kAnyNode);
    if (node != kNoNode) places.push_back(map_.PositionOf(node));
  }
}

bool SurfaceQuery::IsClearToward(Vec3 from, Vec2 to) const {
  const Place start = SurfaceLocator(map_).ExactPlace(from);
  return start.IsValid() && WalkNearlyClear(map_, start, ToPoint(map_.Layout(), to)) != kNoNode;
}

bool SurfaceQuery::IsClear(Vec3 from, Vec3 to, Fit fit, float range) const {
  const SurfaceLocator locator(map_);
  const Place start = locator.ExactPlace(from);
  const Place end = locator.ExactPlace(to);
  if (!start.IsValid() || !end.IsValid()) return false;
  const Node last = PointToward(map_, start.at, end.at, range);
  const NodeId reached = WalkWith(fit, map_, start, last);
  return last == end.at ? reached == end.node : reached != kNoNode;
}

float SurfaceQuery::LineCost(Vec3 from, Vec3 to) const {
  const Place start = SurfaceLocator(map_).ExactPlace(from);
  return start.IsValid() ? SurfaceLineCost(map_, start, ToPoint(map_.Layout(), ToGround(to)))
                         : std::numeric_limits<float>::infinity();
}

bool SurfaceQuery::IsStraightBest(Vec3 from, Vec3 goal, float length, Fit fit) const {
  const SurfaceLocator locator(map_);
  const Place start = locator.ExactPlace(from);
  const Place end = locator.ExactPlace(goal);
  if (!start.IsValid() || !end.IsValid() || locator.HeightAbove(goal, end.node) > kMaxHover) return false;
  const Node at = PointToward(map_, start.at, end.at, length);
  const Place stop{WalkWith(fit, map_, start, at), at};
  if (!stop.IsValid() || !Fits(map_, stop) || WalkInSight(map_, stop, end.at) != end.node) return false;
  return IsCheapest(map_, start, at, end.at, length);
}

bool SurfaceQuery::IsStraightBestToSide(Vec3 from, Vec3 goal, float length) const {
  const SurfaceLocator locator(map_);
  const Place start = locator.ExactPlace(from);
  if (!start.IsValid()) return false;
  const Node middle = ToPoint(map_.Layout(), ToGround(goal));
  const Node at = PointToward(map_, start.at, middle, length);
  const Place stop{WalkNearlyClear(map_, start, at), at};
  return stop.IsValid() && ToHeight(std::abs(locator.HeightAbove(goal, stop.node))) <= map_.Key().height / 2 &&
         IsCheapest(map_, start, at, middle, length);
}

std::optional<LinkStep> SurfaceQuery::FindLink(Vec3 from, Vec3 to) const {
  const LinkEdge* link = SurfaceLocator(map_).FindLink(from, to);
  return link != nullptr ? std::optional(map_.StepOf(*link)) : std::nullopt;
}

bool SurfaceQuery::KeepsToFloor(Vec3 feet, Vec2 to) const {
  const SurfaceLocator locator(map_);
  const Place start = locator.ExactPlace(feet);
  const SurfaceLayout& layout = map_.Layout();
  // What is not on the surface has nothing to keep to.
  if (!start.IsValid() || ToHeight(locator.HeightAbove(feet, start.node)) > layout.step + 2 * layout.slopeRise)
    return true;
  const auto isRisky = [&](NodeId node) {
    return map_.FloorOf(node).isAtLedge != 0 || map_.StateOf(node).Is(NodeState::kCovered);
  };
  const Node end = ToPoint(layout, to);
  // One that has no room on this floor may leave it.
  if (isRisky(start.node) &&
      locator.NearestJoined(start.node, feet, RadiusOf(map_) + 2 * map_.CellSize(), kAnyNode) == kNoNode)
    return true;
  return WalkCells(map_, start, end, [&](NodeId node, int direction, float /*part*/) {
           const NodeId next = map_.Neighbour(node, direction);
           return next != kNoNode && (isRisky(node) || !isRisky(next));
         }) != kNoNode;
}

std::optional<float> SurfaceQuery::FloorHeight(Vec3 feet) const {
  const NodeId floor = SurfaceLocator(map_).FloorUnder(feet);
  return floor != kNoNode ? std::optional(map_.FloorOf(floor).Metres()) : std::nullopt;
}

float SurfaceQuery::RiseToward(Vec3 feet, Vec2 to) const {
  const SurfaceLocator locator(map_);
  const Place start = locator.ExactPlace(feet);
  if (!start.IsValid()) return 0;
  float rise = -locator.HeightAbove(feet, start.node);
  WalkCells(map_, start, ToPoint(map_.Layout(), to), [&](NodeId node, int direction, float /*part*/) {
    const NodeId next = map_.Neighbour(node, direction);
    if (next == kNoNode || map_.StateOf(next).Is(NodeState::kCovered)) return false;
    rise = std::max(rise, -locator.HeightAbove(feet, next));
    return true;
  });
  return rise;
}

void SurfaceQuery::AddGroundPoints(Vec3 from, Vec3 to, std::vector<Vec3>& points) const {
  const SurfaceLocator locator(map_);
  const Place start = locator.ExactPlace(from);
  const Place end = locator.ExactPlace(to);
  if (start.IsValid() && end.IsValid() && WalkInSight(map_, start, end.at) == end.node)
    detail::AddGroundPoints(map_, start, end, map_.CellSize(), points);
}

}  // namespace butai::nav::detail
