#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "route_query.hpp"

namespace butai::navigation {

/// How an agent is getting to its goal, or why it isn't: first the modes that move, then those that wait, then
/// failures.
enum class MoveMode : std::uint8_t {
  NoGoal,
  OffMap,
  Straight,
  Field,
  Path,
  LeavingWall,
  WaitingForLink,
  CrossingLink,
  WaitingForField,
  WaitingForPath,
  Falling,
  GoalInWall,
  Disconnected,
  TooWide,
  NotANumber,
  OffSurface,
  GoalOffSurface,
  NoWay,
};

/// What an agent remembers from tick to tick.
struct FollowerState {
  std::uint64_t mapKey = 0;
  /// Where the agent and its goal were at its last check.
  Vec2 checkedFrom{};
  Vec2 checkedGoal{};
  float checkedRise = 0;
  MapPoint waypoint{};
  /// The goal that its path or field was made for.
  Vec2 plannedFor{};
  /// The lengths from the waypoint to the route's end, and from there to `plannedFor`.
  float lengthAfter = 0;
  float endGap = 0;
  /// How far past the waypoint it may count on for braking: little before a sharp corner.
  float brakingMargin = 0;
  /// What is left of its path, in the Paths of that generation.
  std::uint32_t firstCorner = 0;
  std::uint32_t cornerCount = 0;
  std::uint32_t generation = 0;
  std::uint32_t plannedRevision = 0;
  std::uint32_t plannedTick = 0;
  std::uint32_t checkedTick = 0;
  std::uint8_t ticksToNextCheck = 0;
  MoveMode mode = MoveMode::NoGoal;
  /// The path came from a search that was cut short, and leads only part of the way.
  bool isPartial = false;
  /// Its route ends below the goal, which is on something that it can't get onto.
  bool isBelowGoal = false;
  /// A link leads from the waypoint to `linkEnd`.
  bool hasLink = false;
  MapPoint linkEnd{};
};

/// A point of a path.
struct Corner {
  MapPoint point{};
  float lengthAfter = 0;
  /// The kind of the link that leads from here to the next.
  std::optional<nav::LinkKind> link{};
};

/// Every agent's path in one array, which a snapshot copies in one go.
struct Paths {
  std::vector<Corner> corners;
  /// Rises when abandoned paths are removed. An agent that was disabled then has lost its path.
  std::uint32_t generation = 0;
  std::size_t sizeAfterCompacting = 0;

  [[nodiscard]] std::span<const Corner> Of(const FollowerState& follower) const {
    if (follower.generation != generation || follower.cornerCount == 0) return {};
    return std::span(corners).subspan(follower.firstCorner, follower.cornerCount);
  }
};

/// What an agent needs from the serial part of the pass.
enum class PathNeed : std::uint8_t {
  Nothing,
  OnlyGrouping,  // It has a path or a field, and in this tick agents are grouped by goal.
  BetterPath,
  AnyPath,
};

struct PathRequest {
  RouteQuery query;
  FollowerState* follower = nullptr;
};

/// This tick's requests, by the agent's index. In a usual tick few agents have one.
class PathRequests {
 public:
  /// Each chunk of agents may be filled in by its own thread.
  static constexpr std::size_t kChunkSize = 256;

  void Reset(std::size_t agents) {
    needs.assign(agents, PathNeed::Nothing);
    places_.resize(agents);
    chunks_.resize((agents + kChunkSize - 1) / kChunkSize);
    for (Chunk& chunk : chunks_) chunk.requests.clear();
  }
  void Add(std::size_t agent, PathNeed need, const PathRequest& request) {
    std::vector<PathRequest>& requests = chunks_[agent / kChunkSize].requests;
    needs[agent] = need;
    places_[agent] = static_cast<std::uint8_t>(requests.size());
    requests.push_back(request);
  }
  /// The agent must have a need.
  const PathRequest& operator[](std::size_t agent) const {
    return chunks_[agent / kChunkSize].requests[places_[agent]];
  }
  [[nodiscard]] std::size_t Count() const {
    std::size_t count = 0;
    for (const Chunk& chunk : chunks_) count += chunk.requests.size();
    return count;
  }

  std::vector<PathNeed> needs;

 private:
  struct alignas(64) Chunk {
    std::vector<PathRequest> requests;
  };

  std::vector<std::uint8_t> places_;
  std::vector<Chunk> chunks_;
};

}  // namespace butai::navigation
