// What the navigation system asks of a surface for one agent, beyond searches and fields.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "butai/nav/surface.hpp"

namespace butai::nav::detail {

class AgentMap;

/// It must not outlast an edit of the surface. Points are in the world. The start of a line, and unless stated its end,
/// must be one that this class, a search or a field has given.
class SurfaceQuery {
 public:
  enum class Fit {
    Exact,
    Sliding,  // Within half a cell of where it fits, so that a body slides along the line.
  };

  struct Start {
    Vec3 point;
    /// Otherwise the agent must walk to it first, out of a place where it doesn't fit.
    bool isUnderfoot;
  };

  struct Destination {
    enum Kind {
      AtGoal,
      BesideGoal,  // The goal is on a floor that it can't get onto, but within reach from here.
      BelowGoal,   // The goal is on something that it can't get onto, and too high to reach from here.
      Disconnected,
      NoFloor,
    };
    Kind kind;
    Vec3 point{};
  };

  SurfaceQuery(const Surface& surface, const AgentProfile& agent);

  /// Equal for the profiles that can go to the same places.
  static std::uint64_t ClassOf(const Surface& surface, const AgentProfile& agent);

  [[nodiscard]] bool IsUniform() const;
  [[nodiscard]] std::size_t FreeCells() const;
  [[nodiscard]] int CostAt(Vec3 point) const;

  [[nodiscard]] std::optional<Start> FindStart(Vec3 feet) const;
  /// `goal` may be any point: in the air, against a wall, or on a crate. `extent` is for the middle of something large:
  /// how much further from it the agent will have to stay than from a person.
  [[nodiscard]] Destination FindDestination(Vec3 from, Vec3 goal, float extent) const;

  /// Appends, for each floor at a point, the nearest place within `range` where the agent fits.
  void ListPlaces(Vec2 point, float range, std::vector<Vec3>& places) const;

  /// Whether it can walk straight as far as a point, to whatever height its floor leads.
  [[nodiscard]] bool IsClearToward(Vec3 from, Vec2 to) const;
  /// Only the first `range` metres are tested.
  [[nodiscard]] bool IsClear(Vec3 from, Vec3 to, Fit fit, float range) const;
  [[nodiscard]] float LineCost(Vec3 from, Vec3 to) const;
  /// True if `length` metres toward any point are clear, end in sight of it on its floor, and are the cheapest way.
  [[nodiscard]] bool IsStraightBest(Vec3 from, Vec3 goal, float length, Fit fit) const;
  /// The same toward something large, whose middle is inside it: they need only end level with it.
  [[nodiscard]] bool IsStraightBestToSide(Vec3 from, Vec3 goal, float length) const;
  [[nodiscard]] std::optional<LinkStep> FindLink(Vec3 from, Vec3 to) const;

  /// False if a move of any feet would take them off their floor, to a ledge, or under an obstacle.
  [[nodiscard]] bool KeepsToFloor(Vec3 feet, Vec2 to) const;
  [[nodiscard]] std::optional<float> FloorHeight(Vec3 feet) const;
  /// How far above the feet the highest floor is that their own floor leads to, on a line to a point.
  [[nodiscard]] float RiseToward(Vec3 feet, Vec2 to) const;
  /// Appends the points between the two that keep a drawn line on the ground.
  void AddGroundPoints(Vec3 from, Vec3 to, std::vector<Vec3>& points) const;

 private:
  const AgentMap& map_;
};

}  // namespace butai::nav::detail
