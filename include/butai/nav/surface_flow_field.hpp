#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "butai/nav/path_finder.hpp"
#include "butai/nav/surface.hpp"

namespace butai::nav {

/// What a flow field on a surface tells an agent.
struct SurfaceFlow {
  /// A point a few cells ahead, to which it can walk straight. Near the goal, SurfaceFlowField::End.
  Vec3 target{};
  /// The remaining cost to the goal, in metres of walking.
  float cost = 0;
  /// Set if it should cross a link that starts at `target`.
  std::optional<LinkStep> link{};
};

namespace detail {
class SurfaceField;
}

/// The cheapest route to one goal from everywhere on a surface, for one profile. It takes 8 bytes for each cell that it
/// has come near, and reuses them.
class SurfaceFlowField {
 public:
  SurfaceFlowField();
  SurfaceFlowField(const SurfaceFlowField& other);
  SurfaceFlowField(SurfaceFlowField&& other) noexcept;
  SurfaceFlowField& operator=(const SurfaceFlowField& other);
  SurfaceFlowField& operator=(SurfaceFlowField&& other) noexcept;
  ~SurfaceFlowField();

  /// Clears the field and sets a new goal, without expanding any cell. Returns Found, GoalBlocked or OutOfBounds.
  PathStatus Start(const Surface& surface, Vec3 goal, const AgentProfile& agent = {});
  /// Expands at most `maxNodes` more cells of the surface as it was at Start, the cheapest first. Returns how many.
  std::int64_t Advance(std::int64_t maxNodes = kUnlimited);
  /// Start, and Advance to the end.
  PathStatus Build(const Surface& surface, Vec3 goal, const AgentProfile& agent = {});

  /// True once the field covers every cell that can reach the goal.
  [[nodiscard]] bool IsComplete() const;
  /// Where the field leads: the goal, or the nearest place within a metre where the agent can stand.
  [[nodiscard]] Vec3 End() const;

  /// Where to go from a point. Empty off the surface, where the field has not expanded yet, and where an edit of
  /// `surface` since Start blocks it. Any number of threads may sample at once.
  [[nodiscard]] std::optional<SurfaceFlow> Sample(const Surface& surface, Vec3 position) const;

  /// @private
  [[nodiscard]] std::size_t HeapBytes() const;

 private:
  std::unique_ptr<detail::SurfaceField> field_;
};

}  // namespace butai::nav
