#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "butai/math/vector.hpp"
#include "butai/stage/detail/agent_progress.hpp"
#include "butai/stage/handle.hpp"
#include "butai/stage/nav_status.hpp"

namespace butai {

class CellMap;
class Fields;
class StageMember;

namespace detail {

// What the game asks for in this tick.
struct AgentGoal {
  ObjectKey target;  // Null if the goal is `point`.
  Vec2 point{};
  bool isSet = false;
};

// Navigation's answer, which the crowd turns into a velocity.
struct AgentSteerTarget {
  Vec2 point{};
  float remaining = 0;        // Metres along the route to where it should stop.
  float brakingRoom = 0;      // The same, or less before a sharp turn.
  std::uint32_t goalKey = 0;  // Equal for agents with one goal; 0 without one.
  NavStatus status = NavStatus::Idle;
  std::uint8_t mode = 0;  // A navigation::MoveMode.
};

struct AgentState {
  AgentGoal goal;
  AgentSteerTarget steerTarget;
  AgentProgress progress;
  bool isSuspended = false;  // As in a stagger. It then acts as if it were disabled.
};

}  // namespace detail

/// Walks an object to a goal, round walls and other agents. Its radius is that of the object's collider.
/// Adding one also adds a Body, if the object has none.
struct Agent {
  /// Without a map, or off it, the agent heads straight.
  Handle<CellMap> map{};
  float maxSpeed = 4;
  /// In m/s².
  float acceleration = 30;
  /// It slows down within this distance of where it will stop.
  float slowingDistance = 1.3f;
  /// How far short of touching an object it stops.
  float stoppingGap = 0.1f;
  /// Draws the rest of its route as a line.
  bool drawRoute = false;
  bool enabled = true;

  /// States this tick's goal; it does no search. In a tick without a goal, the agent brakes.
  void Navigate(Vec3 point) { internal.goal = {{}, ToGround(point), true}; }
  /// Follows an object. All agents that follow one object share the work.
  void Navigate(Handle<> target) { internal.goal = {target.Key(), {}, !target.IsNull()}; }

  /// Its status after the last tick.
  [[nodiscard]] NavStatus GetStatus() const {
    if (internal.progress.isPacked) return NavStatus::Arrived;
    return internal.progress.isStuck ? NavStatus::Stuck : internal.steerTarget.status;
  }

  /// A few words on why it has that status.
  [[nodiscard]] std::string_view GetReason() const;

  void Describe(Fields& fields) const;

  detail::AgentState internal{};
};

/// The rest of the route of an object that has an Agent, from where it stands and at its height; empty unless it is on
/// its way.
std::vector<Vec3> RouteOf(const StageMember& member);

}  // namespace butai
