#pragma once

#include "common.hpp"

namespace butai::tactics {

// Those that surround one target at about one radius, on as many rings as they need.
struct RingGroup {
  struct Member {
    Handle<> object;
    Tick lastAsked = kLongAgo;
    int ring = -1;  // It has no slot unless this is 0 or more.
    float heading = 0;
    Vec3 offset{};  // Of its slot, from the target's feet.
    Tick assignedAt = 0;
    bool isCutOff = false;    // It can't walk up to the target.
    bool isSlotTrue = false;  // It is on the ring that it should be on, with the target in sight.
  };

  // A slot to which others have blocked the way.
  struct Avoided {
    int ring;
    float heading;
    Tick until;
  };

  float radius = 0;
  float askedSpacing = 0;
  float spacing = 0;  // That, or more for wide members.
  Roster<Member> roster{};
  std::vector<Avoided> avoided{};
  int ringsInUse = 0;
  bool hasChanged = true;
  Tick assignedAt = kLongAgo;
  Vec3 assignedAround{};
};

// A component of a target.
struct Surrounded {
  // Gives out the slots again, if the members have changed or the target has moved.
  void Update(const GameObject& target);
  void Describe(Fields& fields) const;

  std::vector<RingGroup> groups;
  float floor = 0;  // Of the target's feet, but for a jump.
};

}  // namespace butai::tactics
