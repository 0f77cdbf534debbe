#pragma once

#include <cstdint>
#include <string_view>

namespace butai {

/// An agent's progress toward its goal.
enum class NavStatus : std::uint8_t {
  Idle,         ///< It has no goal.
  Pending,      ///< It waits for a route, or is still falling onto its goal.
  Moving,       ///< It is on its way.
  Arrived,      ///< It is as near as it was asked to come, or as its size allows.
  Unreachable,  ///< There is no way for an agent of its size. It keeps checking.
  Stuck,        ///< There is a way, but it makes no progress. Agent::GetReason says why.
};

/// "Idle", "Pending" and so on.
std::string_view ToString(NavStatus status);

}  // namespace butai
