#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>
#include <vector>

#include "butai/math/vector.hpp"
#include "butai/nav/link.hpp"
#include "butai/stage/handle.hpp"
#include "butai/stage/nav_status.hpp"

namespace butai {

class CellMap;
class Fields;
class NavSurface;
class StageMember;

namespace detail {

// What the game asks for in this tick.
struct AgentGoal {
  ObjectKey target;  // Null if the goal is `point`.
  Vec3 point{};
  bool isSet = false;
};

// Navigation's answer, which the crowd turns into a velocity.
struct AgentSteerTarget {
  static constexpr std::uint16_t kNoMap = 0xFFFF;

  Vec2 point{};
  float remaining = 0;        // Metres along the route to where it should stop.
  float brakingRoom = 0;      // The same, or less before a sharp turn.
  std::uint32_t goalKey = 0;  // Equal for agents with one goal; 0 without one.
  NavStatus status = NavStatus::Idle;
  std::uint8_t mode = 0;            // A navigation::MoveMode.
  std::uint16_t mapIndex = kNoMap;  // Among the maps of this tick.
  bool isBelowGoal = false;         // Its route ends under a goal that it can't get to.
  bool isOnOtherFloor = false;      // Than its goal.
  bool isGoalOffMap = false;
  bool isImmobile = false;  // Physics doesn't move its Body.
};

struct AgentLinkState {
  Vec2 velocity{};  // While it crosses, this takes the place of avoidance.
  nav::LinkKind kind = nav::LinkKind::Drop;
  bool isCrossing = false;
  bool isPushing = false;    // It has its turn, and forces its way to the start with `velocity`.
  bool isCommitted = false;  // It can't turn back, so it is not routed.
  bool isManual = false;     // Its Body is the game's to move.
  bool isFinishAsked = false;
};

struct AgentState {
  AgentGoal goal;
  AgentSteerTarget steerTarget{};
  float stepHeight = 0;      // Of its Body, a few ticks ago.
  float speedShare = 1;      // Of its maxSpeed, as while it guards.
  bool isSuspended = false;  // As in a stagger. It then acts as if it were disabled.
  bool isAnimated = false;   // It is suspended only for a fighter's move or for root motion.
  bool isNew = true;         // Navigation has not yet seen it.
  AgentLinkState link{};
  // From its progress, which navigation keeps.
  float secondsHeld = 0;
  bool isPacked = false;
  bool isStuck = false;
  bool keepsMissingLink = false;
};

}  // namespace detail

/// Walks an object to a goal, round walls and other agents. Its radius and height are those of the object's collider.
/// Adding one also adds a Body, if the object has none.
struct Agent {
  /// The event that its object gets as it starts to cross a link.
  struct LinkEntered {
    nav::LinkStep link{};
  };
  /// Follows every LinkEntered, whatever ends the crossing. Like any event, it doesn't reach a disabled object.
  struct LinkLeft {
    nav::LinkStep link{};
  };

  /// Off its map, or with no map on a stage that has no NavSurface, the agent heads straight.
  Handle<CellMap> map{};
  float maxSpeed = 4;
  /// In m/s².
  float acceleration = 30;
  /// It slows down within this distance of where it will stop. To catch a target that runs away, set it to 0.
  float slowingDistance = 1.3f;
  /// How far short of touching an object it stops.
  float stoppingGap = 0.1f;
  /// Draws the rest of its route as a line.
  bool drawRoute = false;
  bool enabled = true;
  /// Takes the place of `map`. If both are null, it is the stage's first NavSurface.
  Handle<NavSurface> surface{};
  /// The kinds of link that it can cross.
  nav::LinkKinds links = nav::kAllLinks;
  /// Other bodies can't push it off a ledge or into a blocked cell. A blow that is faster than `maxSpeed` still can,
  /// and so can a body of infinite mass.
  bool keepsToMap = true;

  /// States this tick's goal; it does no search. In a tick without a goal, the agent brakes.
  /// On a surface, the goal is on the floor that is under the point, by 2 m at most.
  void Navigate(Vec3 point) { internal.goal = {{}, point, true}; }
  /// Follows an object. All agents that follow one object share the work.
  void Navigate(Handle<> target) { internal.goal = {target.Key(), {}, !target.IsNull()}; }

  /// Its status after the last tick.
  [[nodiscard]] NavStatus GetStatus() const {
    const detail::AgentSteerTarget& target = internal.steerTarget;
    if (internal.isPacked || target.status == NavStatus::Arrived) {
      if (target.isBelowGoal) return NavStatus::Unreachable;
      return internal.isPacked && target.isOnOtherFloor ? NavStatus::Stuck : NavStatus::Arrived;
    }
    const bool isStuck = internal.isStuck || (target.isImmobile && target.status == NavStatus::Moving);
    return isStuck ? NavStatus::Stuck : target.status;
  }
  /// A few words on why it has that status.
  [[nodiscard]] std::string_view GetReason() const;
  /// True if it has arrived at the end of its route, and is not just packed against others that have.
  [[nodiscard]] bool IsAtGoal() const { return GetStatus() == NavStatus::Arrived && !internal.isPacked; }
  /// The metres along its route to where it will stop, as seen from above. Infinite while it has no route.
  /// While it shares its goal with many, this is an estimate from the route's cost, which includes links' prices.
  [[nodiscard]] float RemainingDistance() const {
    const NavStatus status = internal.steerTarget.status;
    const bool hasRoute = status == NavStatus::Moving || status == NavStatus::Arrived;
    return hasRoute && GetStatus() != NavStatus::Unreachable ? internal.steerTarget.remaining
                                                             : std::numeric_limits<float>::infinity();
  }

  /// The kind of the link that it is crossing, if any.
  [[nodiscard]] std::optional<nav::LinkKind> CurrentLink() const {
    return internal.link.isCrossing ? std::optional(internal.link.kind) : std::nullopt;
  }
  /// Ends the crossing of a link, wherever the agent is then. A manual link waits for this.
  void FinishLink() { internal.link.isFinishAsked = internal.link.isCrossing; }

  void Describe(Fields& fields) const;

  detail::AgentState internal{};
};

/// The rest of the route of an object that has an Agent, from where it stands and as high above the ground as it is;
/// empty unless it is on its way.
std::vector<Vec3> RouteOf(const StageMember& member);

}  // namespace butai
