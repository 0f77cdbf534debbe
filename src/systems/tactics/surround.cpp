#include <limits>
#include <span>

#include "butai/stage/body.hpp"
#include "butai/stage/steering.hpp"
#include "butai/tactics/movement.hpp"
#include "rings.hpp"

namespace butai::tactics {
namespace {

constexpr int kMaxRings = 6;
constexpr int kMaxSlotsInRing = 64;
// A member keeps its slot for this long while it does something else, such as attack.
constexpr float kSecondsOfSlot = 3;
constexpr float kSameRadius = 1;
// How far a slot may be moved to where the agent fits, and how far above or below the target it may be.
constexpr float kSlotShift = 0.6f;
constexpr float kSlotRise = 0.6f;  // For each metre of radius.

struct RingSlot {
  float heading;
  Vec3 offset;
  bool isTrue;
};

struct Applicant {
  RingGroup::Member* member;
  const GameObject* object;
  float distance;
  float heading;
  std::optional<Vec3> start;
};

Vec3 CenterOfRings(const GameObject& target, float floor) { return FromGround(ToGround(target.Position()), floor); }

// Where the agent would stand to touch the target, if it can get there.
std::optional<Vec3> FindMiddle(const navigation::AgentGround& ground, Vec3 center) {
  const std::optional<Vec3> middle = ground.FindPlace(center, 1);
  return middle && ground.IsReachable(*middle) ? middle : std::nullopt;
}

// In order of heading. An agent that can't walk up to the target, which may be on a crate or behind a fence, only comes
// near it. It takes no place from which there is no way back.
std::vector<RingSlot> FindSlots(const GameObject& target, Vec3 center, const navigation::AgentGround& ground,
                                const RingGroup& group, int ring) {
  const float radius = group.radius + static_cast<float>(ring) * group.spacing;
  const int count = static_cast<int>(std::clamp(2 * kPi * radius / group.spacing, 1.0f, float{kMaxSlotsInRing}));
  const std::optional<Vec3> middle = FindMiddle(ground, center);
  std::vector<RingSlot> slots;
  std::vector<Vec3> places;
  for (int index = 0; index < count; ++index) {
    const float heading = 2 * kPi * static_cast<float>(index) / static_cast<float>(count) - kPi;
    const auto isAvoided = [&](const RingGroup::Avoided& slot) { return slot.ring == ring && slot.heading == heading; };
    if (std::ranges::any_of(group.avoided, isAvoided)) continue;
    places.clear();
    ground.ListPlaces(ToGround(center) + DirectionOf(heading) * radius, kSlotShift, places);
    const auto place = std::ranges::find_if(places, [&](Vec3 feet) {
      return middle ? ground.IsClear(feet, *middle) : ground.IsReachable(feet) && ground.HasWayBack(feet);
    });
    if (place == places.end()) continue;
    const Vec3 eye = *place + kUp * (ground.Size().height / 2);
    const bool isTrue =
        middle || (ring == 0 && std::abs(place->y - center.y) <= 1 + kSlotRise * radius &&
                   !target.GetStage().Raycast(eye, target.Position(), {.ignore = target, .bodies = false}));
    slots.push_back({heading, *place - center, isTrue});
  }
  return slots;
}

// Spreads them evenly over the slots. They keep their order round the ring, so that nobody crosses another's way, and
// the whole pattern is turned to where they have the least to walk.
void FillRing(std::span<Applicant> applicants, const std::vector<RingSlot>& slots, int ring, Tick now) {
  for (Applicant& applicant : applicants) {
    if (applicant.member->ring >= 0) applicant.heading = applicant.member->heading;
  }
  std::ranges::sort(applicants, {}, [](const Applicant& a) { return std::pair(a.heading, a.member->object.Id()); });
  const std::size_t count = applicants.size();
  const auto slotOf = [&](std::size_t phase, std::size_t i) -> const RingSlot& {
    return slots[(phase + i * slots.size()) / count % slots.size()];
  };
  std::size_t bestPhase = 0;
  float least = std::numeric_limits<float>::infinity();
  for (std::size_t phase = 0; phase < count * slots.size(); ++phase) {
    float total = 0;
    for (std::size_t i = 0; i < count && total < least; ++i) {
      const float apart = std::abs(slotOf(phase, i).heading - applicants[i].heading);
      const float turn = std::min(apart, 2 * kPi - apart);
      total += turn * turn;
    }
    if (total < least) std::tie(least, bestPhase) = std::pair(total, phase);
  }
  for (std::size_t i = 0; i < count; ++i) {
    RingGroup::Member& member = *applicants[i].member;
    const RingSlot& slot = slotOf(bestPhase, i);
    const Tick since = member.ring == ring && member.heading == slot.heading ? member.assignedAt : now;
    member = {member.object, member.lastAsked, ring, slot.heading, slot.offset, since, member.isCutOff, slot.isTrue};
  }
}

// Those on their slots may fill the only way to another. All are then given out again, from where everyone stands.
void AvoidBlockedSlots(const GameObject& target, RingGroup& group) {
  constexpr float kHeldSeconds = 0.75f;
  constexpr float kAvoidedSeconds = 15;
  const Tick now = NowOf(target);
  std::erase_if(group.avoided, [&](const RingGroup::Avoided& slot) { return slot.until < now; });
  const std::size_t before = group.avoided.size();
  for (const RingGroup::Member& member : group.roster.members) {
    const auto* agent = std::as_const(target.Get(member.object)).FindComponent<Agent>();
    const bool headsForSlot =
        member.ring >= 0 && member.lastAsked == now && agent != nullptr && agent->internal.goal.target.id == 0;
    if (headsForSlot && agent->internal.secondsHeld > kHeldSeconds &&
        now - member.assignedAt > TicksIn(target, kHeldSeconds))
      group.avoided.push_back({member.ring, member.heading, now + TicksIn(target, kAvoidedSeconds)});
  }
  for (RingGroup::Member& member : group.roster.members) {
    if (group.avoided.size() > before) member.ring = -1;
  }
}

// For applicants that can all get to the same places. Returns how many rings they use.
int FillRings(const GameObject& target, Vec3 center, const RingGroup& group, std::span<Applicant> waiting) {
  int ringsInUse = 0;
  for (int ring = 0; ring < kMaxRings && !waiting.empty(); ++ring) {
    // The slots suit the widest of those that may get one.
    const Applicant& widest =
        *std::ranges::max_element(waiting.first(std::min<std::size_t>(waiting.size(), kMaxSlotsInRing)), {},
                                  [](const Applicant& a) { return navigation::SizeOf(*a.object).radius; });
    const std::vector<RingSlot> slots = FindSlots(target, center, navigation::AgentGround(*widest.object), group, ring);
    const std::size_t count = std::min(waiting.size(), slots.size());
    FillRing(waiting.first(count), slots, ring, NowOf(target));
    waiting = waiting.subspan(count);
    if (count > 0) ringsInUse = ring + 1;
  }
  for (const Applicant& applicant : waiting) applicant.member->ring = -1;
  return ringsInUse;
}

void AssignSlots(const GameObject& target, Vec3 center, RingGroup& group) {
  constexpr int kMaxCutOffParties = 4;
  // One that is still far off must not keep a slot from one that has come.
  const float farthestKept = group.radius + kMaxRings * group.spacing;
  group.spacing = group.askedSpacing;
  std::vector<Applicant> applicants;
  for (RingGroup::Member& member : group.roster.members) {
    const GameObject& object = target.Get(member.object);
    const Vec3 offset = object.Position() - target.Position();
    if (object.FindComponent<Agent>() == nullptr || !IsFinite(offset)) continue;
    const navigation::AgentGround ground(object);
    if (ground.Start()) member.isCutOff = !FindMiddle(ground, center);  // Else it is in the air.
    if (Length(offset) > farthestKept) member.ring = -1;
    const float rank = member.ring >= 0 ? static_cast<float>(member.ring - kMaxRings) : Length(offset);
    applicants.push_back({&member, &object, rank, HeadingOf(offset), ground.Start()});
    group.spacing = std::max(group.spacing, LeastSpacingOf(object));
  }
  std::ranges::sort(applicants, {}, [](const Applicant& a) { return std::pair(a.distance, a.member->object.Id()); });

  // Those that are cut off get slots of their own, so that none spoils the ring for the rest.
  std::span<Applicant> rest(applicants);
  const auto takeParty = [&](const auto& belongs) {
    const std::size_t count = rest.size() - std::ranges::stable_partition(rest, belongs).size();
    const std::span party = rest.first(count);
    rest = rest.subspan(count);
    return FillRings(target, center, group, party);
  };
  group.ringsInUse = takeParty([](const Applicant& a) { return !a.member->isCutOff; });
  for (int party = 0; party < kMaxCutOffParties && !rest.empty(); ++party) {
    const GameObject* first = rest.front().object;
    const navigation::AgentGround ground(*first);
    takeParty([&](const Applicant& a) {
      return a.object == first || (a.start && ground.IsReachable(*a.start) && ground.HasWayBack(*a.start));
    });
  }
  for (const Applicant& applicant : rest) applicant.member->ring = -1;
}

RingGroup& GroupFor(Surrounded& surrounded, const SurroundOptions& options) {
  auto group = std::ranges::find_if(surrounded.groups, [&](const RingGroup& other) {
    return std::abs(other.radius - options.radius) <= kSameRadius;
  });
  if (group == surrounded.groups.end()) group = surrounded.groups.insert(group, RingGroup{});
  group->radius = options.radius;
  group->askedSpacing = options.spacing;
  return *group;
}

// A point on the way round the outside of the ring, if its slot is on another side.
std::optional<Vec3> WayRound(const GameObject& object, Vec3 center, const RingGroup::Member& member, float radius) {
  constexpr float kStraightAngle = Radians(55);
  constexpr float kStepAngle = Radians(45);
  const float heading = HeadingOf(object.Position() - center);
  const float turn = WrapAngle(member.heading - heading);
  if (std::abs(turn) <= kStraightAngle) return std::nullopt;
  const navigation::AgentGround ground(object);
  const Vec2 ahead = ToGround(center) + DirectionOf(heading + (turn > 0 ? kStepAngle : -kStepAngle)) * radius;
  const std::optional<Vec3> place = ground.FindPlace(FromGround(ahead, ground.Size().feet.y), kSlotShift);
  return place && ground.Start() && ground.IsClear(*ground.Start(), *place) ? place : std::nullopt;
}

}  // namespace

bt::Result Surround(StageMember& self, Handle<> target, const SurroundOptions& options) {
  constexpr float kApproachRange = 4;
  constexpr float kOnSlot = 0.4f;
  Require(options.radius > 0 && options.spacing > 0 && std::isfinite(options.radius + options.spacing),
          "Surround needs a radius and a spacing that are finite and above 0.");
  auto& agent = self.GetComponent<Agent>();
  GameObject& object = ObjectOf(self);
  GameObject* victim = FindActive(self, target);
  if (victim == nullptr) return bt::Result::Failed;
  auto& surrounded = StateOn<Surrounded>(*victim);
  RingGroup& group = GroupFor(surrounded, options);
  RingGroup::Member& member = group.roster.MemberFor(object);
  group.hasChanged = group.hasChanged || member.lastAsked == kLongAgo;
  const bool wasAsking = std::exchange(member.lastAsked, NowOf(self)) >= NowOf(self) - 1;
  const bool fails = member.isCutOff ? member.ring < 0 || !member.isSlotTrue
                                     : wasAsking && agent.GetStatus() == NavStatus::Unreachable;
  const bt::Result underWay = fails ? bt::Result::Failed : bt::Result::Running;

  const Vec3 center = CenterOfRings(*victim, surrounded.floor);
  const float distance = Distance(victim->Position(), object.Position());
  const int ring = member.ring >= 0 ? member.ring : group.ringsInUse;
  const float radius = group.radius + static_cast<float>(ring) * group.spacing;
  // From afar all follow the target, and so share one search. One with no slot waits outside the rings.
  if (!member.isCutOff && distance > radius + (member.ring >= 0 ? kApproachRange : 0)) {
    agent.Navigate(target);
    return underWay;
  }
  if (member.ring < 0) return member.isCutOff ? bt::Result::Failed : bt::Result::Running;

  const Vec3 slot = center + member.offset;
  agent.Navigate(WayRound(object, center, member, radius + group.spacing).value_or(slot));
  const Vec3 gap = slot - navigation::SizeOf(object).feet;
  if (Length(ToGround(gap)) > kOnSlot || std::abs(gap.y) > 1) return underWay;
  FaceToward(object, center);
  return member.isSlotTrue ? bt::Result::Succeeded : bt::Result::Failed;
}

void Surrounded::Update(const GameObject& target) {
  constexpr float kMoved = 0.25f;
  constexpr float kSoonestSeconds = 0.2f;
  constexpr float kLatestSeconds = 1;
  constexpr float kJumpHeight = 2;
  const Body* body = target.FindComponent<Body>();
  const float feet = navigation::SizeOf(target).feet.y;
  const bool isNew = std::ranges::all_of(groups, [](const RingGroup& group) { return group.assignedAt == kLongAgo; });
  if (isNew || body == nullptr || body->IsGrounded() || feet < floor || feet > floor + kJumpHeight) floor = feet;
  const Vec3 center = CenterOfRings(target, floor);
  for (RingGroup& group : groups) {
    group.hasChanged = group.roster.DropAbsent(target, kSecondsOfSlot) || group.hasChanged;
    const bool isOutdated = group.hasChanged || Distance(center, group.assignedAround) > kMoved;
    if (NowOf(target) - group.assignedAt < TicksIn(target, isOutdated ? kSoonestSeconds : kLatestSeconds)) continue;
    AvoidBlockedSlots(target, group);
    if (IsFinite(center)) AssignSlots(target, center, group);
    group.hasChanged = false;
    group.assignedAt = NowOf(target);
    group.assignedAround = center;
  }
  std::erase_if(groups, [](const RingGroup& group) { return group.roster.members.empty(); });
}

void Surrounded::Describe(Fields& fields) const {
  for (const RingGroup& group : groups) {
    fields.Add("surroundedBy", group.roster.members.size());
    if (!fields.WantsAllState()) continue;
    fields.Add("ringSize", Vec3(group.radius, group.spacing, floor));
    fields.Add("ringAssigned", group.assignedAt);
    for (const RingGroup::Avoided& slot : group.avoided) fields.Add("ringAvoided", slot.until);
    for (const RingGroup::Member& member : group.roster.members) {
      fields.Add("ringMember", member.object);
      fields.Add("ringAsked", member.lastAsked);
      fields.Add("ring", member.ring);
      fields.Add("ringIsCutOff", member.isCutOff);
      fields.Add("ringSlot", member.offset);
    }
  }
}

}  // namespace butai::tactics
