// How a body gets from one end of a link to the other. Physics still moves it, so it meets whatever is in the way.
#pragma once

#include <cstdint>

#include "butai/stage/agent.hpp"
#include "butai/stage/nav_surface.hpp"

namespace butai::navigation {

/// One agent's turn at a link.
struct LinkTurn {
  enum class Phase : std::uint8_t {
    Approach,  // It walks to the start as usual.
    AwaitLift,
    Board,
    Ride,
    Cross,
    StepOff,  // It has come down on another body.
  };

  Handle<> agent;
  Handle<NavSurface> surface;
  nav::LinkStep link;
  LinkCrossing crossing;
  Phase phase = Phase::Approach;
  /// In this phase.
  float seconds = 0;
  /// Since it began to wait for a lift, or first got on.
  float liftSeconds = 0;
  /// The length of the route from the link's end on.
  float lengthAfter = 0;
  std::uint32_t teleports = 0;
  /// Where the lift was in the last tick.
  Vec3 platformAt{};
  Vec3 wayOff{};
  bool hasLeftGround = false;
  bool hasVaulted = false;
  bool isOverEnd = false;
  bool hasBoarded = false;
};

/// An agent's body, as links see it.
struct LinkBody {
  GameObject& object;
  Vec3 feet;
  float radius;
  float height;
  /// It has gravity and something to land on.
  bool falls;
};

/// Sets the body's velocity for this tick, and returns true once it is across or has given up.
bool MoveAlongLink(LinkTurn& turn, const LinkBody& body, float dt);

}  // namespace butai::navigation
