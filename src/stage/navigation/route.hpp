#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "stage/navigation/trip.hpp"

namespace butai::navigation {

/// How an agent is getting to its goal, or why it isn't: first the ways to move, then to wait, then to fail.
enum class Way : std::uint8_t {
  Undecided,
  OffMap,
  Straight,
  Field,
  Path,
  OutOfWall,
  AwaitingField,
  AwaitingPath,
  GoalInWall,
  WalledOff,
  TooWide,
  NotANumber,
};

/// What an agent remembers from tick to tick.
struct Route {
  std::uint64_t groundKey = 0;
  /// Where the agent and its goal were when it last looked about.
  Vec2 lookedFrom{};
  Vec2 lookedFor{};
  Vec2 waypoint{};
  /// The goal that its path or field was made for.
  Vec2 plannedFor{};
  /// The lengths from the waypoint to the route's end, and from there to `plannedFor`.
  float rest = 0;
  float gap = 0;
  /// How far past the waypoint it may count on for braking: little before a sharp turn.
  float runOff = 0;
  /// What is left of its path, in the Paths of that generation.
  std::uint32_t firstTurn = 0;
  std::uint32_t turnCount = 0;
  std::uint32_t generation = 0;
  std::uint32_t plannedRevision = 0;
  std::uint32_t plannedTick = 0;
  std::uint32_t lookedAt = 0;
  std::uint8_t ticksToNextLook = 0;
  Way way = Way::Undecided;
  /// The path came from a search that was cut short, and leads only part of the way.
  bool isProvisional = false;
};

/// A point of a path, with the length of the rest.
struct Turn {
  Vec2 point{};
  float rest = 0;
};

/// Every agent's path in one array, which a snapshot copies in one go.
struct Paths {
  std::vector<Turn> turns;
  /// Rises when abandoned paths are swept out. An agent that was switched off then has lost its path.
  std::uint32_t generation = 0;
  std::size_t sizeAfterSweep = 0;

  [[nodiscard]] std::span<const Turn> Of(const Route& route) const {
    if (route.generation != generation || route.turnCount == 0) return {};
    return std::span(turns).subspan(route.firstTurn, route.turnCount);
  }
};

/// What an agent asks of the serial part of the pass.
enum class Want : std::uint8_t {
  Nothing,
  ToBeCounted,  // It has a path or a field, and this tick has a census.
  BetterPath,
  AnyPath,
};

struct Request {
  Trip trip;
  Route* route = nullptr;
};

/// This tick's requests, by the agent's index. A request is filled in only where something is wanted.
struct Requests {
  std::vector<Want> wants;
  std::vector<Request> requests;
};

}  // namespace butai::navigation
