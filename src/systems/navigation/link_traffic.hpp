// Gives agents their turns at links, and takes them across. It runs on one thread, after the router.
#pragma once

#include <span>
#include <vector>

#include "link_motion.hpp"
#include "router.hpp"
#include "world/engine.hpp"

namespace butai::navigation {

/// An agent whose next waypoint is the start of a link, and is near.
struct LinkRequest {
  detail::Slot slot = detail::kNoSlot;
  Handle<NavSurface> surface;
  nav::LinkStep link;
  /// In metres: to the link's start, and from there to the goal.
  float distance = 0;
  float lengthAfter = 0;
};

/// Empty unless the agent has come to where it should ask for its turn.
std::optional<LinkRequest> LinkRequestOf(const RouteQuery& query, const FollowerState& follower);

/// `turns` is state. `requests` is used up.
void UpdateLinkTraffic(detail::Engine& engine, std::vector<LinkTurn>& turns, std::vector<LinkRequest>& requests);

}  // namespace butai::navigation
