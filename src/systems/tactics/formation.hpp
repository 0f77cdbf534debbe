#pragma once

#include "butai/tactics/movement.hpp"
#include "common.hpp"

namespace butai::tactics {

// A component of a leader.
struct Followed {
  struct Member {
    Handle<> object;
    Tick lastAsked = kLongAgo;
    int rank = -1;  // Its place in the formation; none until the next Update.
  };

  // Follows the leader's track and heading, and fills empty places.
  void Update(const GameObject& leader);
  // With the leader's feet at `feet`.
  [[nodiscard]] Vec3 PlaceOf(int rank, Vec3 feet) const;
  void Describe(Fields& fields) const;

  FormationOptions options;
  Roster<Member> roster;
  std::vector<Vec3> track;  // Of the leader's feet, the oldest first.
  float spacing = 0;        // That of the options, or more for wide members.
  float heading = 0;
  Vec3 lastFeet{};
  Vec3 velocity{};
};

}  // namespace butai::tactics
