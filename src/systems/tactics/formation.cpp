#include "formation.hpp"

#include "butai/stage/steering.hpp"

namespace butai::tactics {
namespace {

constexpr float kTrackStep = 0.5f;
constexpr float kSecondsOfPlace = 1;

// To the side and forward, in spacings.
Vec2 OffsetOf(Formation shape, int rank, int count) {
  const int pair = rank / 2 + 1;
  const auto out = static_cast<float>(pair);
  const float side = rank % 2 == 0 ? 1.0f : -1.0f;
  switch (shape) {
    case Formation::Wedge:
      return Vec2(side * 0.7f, -0.75f) * out;
    case Formation::Line:
      return {side * out, 0};
    case Formation::Block: {
      const int columns = static_cast<int>(std::ceil(std::sqrt(static_cast<float>(count))));
      const int row = rank / columns;
      return {static_cast<float>(rank % columns) - static_cast<float>(columns - 1) / 2, -static_cast<float>(row + 1)};
    }
    case Formation::Ring:
      return DirectionOf(2 * kPi * (static_cast<float>(rank) + 0.5f) / static_cast<float>(count)) *
             std::max(1.2f, static_cast<float>(count) / 6);
    case Formation::Column:
      break;
  }
  return {0, -static_cast<float>(rank + 1)};
}

// The point that many metres back along the track, or nothing if that is too short.
std::optional<Vec3> BackAlong(const std::vector<Vec3>& track, Vec3 feet, float metres) {
  for (std::size_t at = track.size(); at-- > 0; feet = track[at]) {
    const float step = Distance(feet, track[at]);
    if (step >= metres) return Lerp(feet, track[at], metres / step);
    metres -= step;
  }
  return std::nullopt;
}

// Each empty place goes to the nearest member that has none, so the others stay where they are.
void FillPlaces(const GameObject& leader, Vec3 feet, Followed& formation) {
  constexpr std::size_t kMaxCompared = 64;
  std::vector<Followed::Member>& members = formation.roster.members;
  std::vector<Followed::Member*> placeless;
  for (Followed::Member& member : members) {
    if (member.rank < 0 || member.rank >= std::ssize(members)) placeless.push_back(&member);
  }
  if (placeless.empty()) return;
  std::vector<bool> isTaken(members.size());
  for (const Followed::Member& member : members) {
    if (member.rank >= 0 && member.rank < std::ssize(members)) isTaken[member.rank] = true;
  }
  for (int rank = 0; !placeless.empty(); ++rank) {
    if (isTaken[rank]) continue;
    const Vec3 place = formation.PlaceOf(rank, feet);
    Followed::Member*& nearest = *std::ranges::min_element(
        std::span(placeless).last(std::min(placeless.size(), kMaxCompared)), {},
        [&](const Followed::Member* member) { return Distance(leader.Get(member->object).Position(), place); });
    nearest->rank = rank;
    nearest = placeless.back();
    placeless.pop_back();
  }
}

}  // namespace

Vec3 Followed::PlaceOf(int rank, Vec3 feet) const {
  const Vec2 offset = OffsetOf(options.shape, rank, static_cast<int>(roster.members.size())) * spacing;
  return feet + Yaw(heading) * FromGround(offset);
}

void Followed::Update(const GameObject& leader) {
  constexpr float kTeleportDistance = 3;
  constexpr float kLeastSpeed = 0.3f;
  constexpr float kTurnSpeed = Radians(120);
  roster.DropAbsent(leader, kSecondsOfPlace);
  const Vec3 feet = navigation::SizeOf(leader).feet;
  if (roster.members.empty() || !(Distance(feet, lastFeet) < kTeleportDistance)) track.clear();
  if (roster.members.empty() || !IsFinite(feet)) return;
  spacing = std::max(options.spacing, LeastSpacingOf(leader));
  for (const Member& member : roster.members) spacing = std::max(spacing, LeastSpacingOf(leader.Get(member.object)));
  if (track.empty()) {
    heading = HeadingOf(leader.Forward());
    lastFeet = feet;
  }
  // It goes by the way that the leader walks, so that a leader who looks round doesn't swing the whole formation.
  const float dt = detail::Access::EngineOf(leader).world.StepLength();
  velocity = Flatten(feet - std::exchange(lastFeet, feet)) / dt;
  if (Length(velocity) > kLeastSpeed)
    heading =
        WrapAngle(heading + std::clamp(WrapAngle(HeadingOf(velocity) - heading), -kTurnSpeed * dt, kTurnSpeed * dt));
  if (track.empty() || Distance(track.back(), feet) >= kTrackStep) track.push_back(feet);
  if (static_cast<float>(track.size()) * kTrackStep > static_cast<float>(roster.members.size() + 2) * spacing + 1)
    track.erase(track.begin());
  FillPlaces(leader, feet, *this);
}

bt::Result KeepFormation(StageMember& self, Handle<> leader, const FormationOptions& options) {
  constexpr float kPlaceShift = 0.5f;
  constexpr float kInPlace = 0.6f;
  constexpr float kFarOff = 8;
  Require(options.spacing > 0 && std::isfinite(options.spacing),
          "KeepFormation needs a spacing that is finite and above 0.");
  auto& agent = self.GetComponent<Agent>();
  GameObject& object = ObjectOf(self);
  GameObject* head = FindActive(self, leader);
  Require(head != &object, "An object can't keep formation with itself. Move the leader with GoTo or Patrol.");
  if (head == nullptr) return bt::Result::Failed;
  auto& formation = StateOn<Followed>(*head);
  formation.options = options;
  Followed::Member& member = formation.roster.MemberFor(object);
  const bool wasAsking = std::exchange(member.lastAsked, NowOf(self)) >= NowOf(self) - 1;
  const bt::Result underWay =
      wasAsking && agent.GetStatus() == NavStatus::Unreachable ? bt::Result::Failed : bt::Result::Running;
  if (member.rank < 0) return bt::Result::Running;

  const navigation::AgentGround ground(object);
  const Vec3 leaderFeet = navigation::SizeOf(*head).feet;
  const float lengthBehind = static_cast<float>(member.rank + 1) * formation.spacing;
  const std::optional<Vec3> onTrack = BackAlong(formation.track, leaderFeet, lengthBehind);
  const std::optional<Vec3> middle = ground.FindPlace(leaderFeet, 1);
  std::optional<Vec3> place = ground.FindPlace(formation.PlaceOf(member.rank, leaderFeet), kPlaceShift);
  if (!place || !middle || !ground.IsClear(*place, *middle) || (options.shape == Formation::Column && onTrack))
    place = onTrack;
  if (!place || Distance(*place, ground.Size().feet) > kFarOff + lengthBehind) {
    if (Distance(leaderFeet, ground.Size().feet) > lengthBehind) agent.Navigate(leader);
    return underWay;
  }

  // An agent slows down near its goal, so that lies ahead by as much as it needs to keep the leader's speed.
  const float share = std::min(1.0f, Length(formation.velocity) / std::max(agent.maxSpeed, 1e-3f));
  const Vec3 lead = Normalize(formation.velocity) * (agent.slowingDistance * share);
  const bool mayLead = share > 0 && ground.IsClearToward(*place, ToGround(*place + lead));
  agent.Navigate(mayLead ? ground.FindPlace(*place + lead, kPlaceShift).value_or(*place) : *place);
  if (Distance(*place, ground.Size().feet) > kInPlace) return underWay;
  if (share == 0) FaceToward(object, object.Position() + FromGround(DirectionOf(formation.heading)));
  return bt::Result::Succeeded;
}

void Followed::Describe(Fields& fields) const {
  fields.Add("followers", roster.members.size());
  if (!fields.WantsAllState()) return;
  fields.Add("formation", options.shape);
  fields.Add("formationHeading", heading);
  fields.Add("formationVelocity", velocity);
  for (const Vec3 point : track) fields.Add("track", point);
  for (const Member& member : roster.members) {
    fields.Add("follower", member.object);
    fields.Add("followerAsked", member.lastAsked);
    fields.Add("rank", member.rank);
  }
}

}  // namespace butai::tactics
