// Of any two agents, one has the right of way and the other keeps clear. So a crowd builds up no pressure, and someone
// can always move: the front of a queue goes through a door, and the rest follow or make room.
#include "stage/physics/avoidance.hpp"

#include <algorithm>

namespace butai::detail {
namespace {

constexpr float kLookAheadSeconds = 0.2f;
constexpr float kYieldSeconds = 0.12f;     // It takes at least this long to close a gap.
constexpr float kMakeRoomSeconds = 0.05f;  // It backs away when it would be hit this soon.
constexpr float kFollowing = 0.8f;         // Of a leader's speed that it counts on, so gaps grow with speed.
constexpr float kElbowRoom = 0.04f;        // Of the distance between touching centres.
constexpr float kSkirtSeconds = 3;         // For so long it looks for a way round those who have arrived.
constexpr float kSidestepSeconds = 1;      // With no headway for so long, it stops trying to get past.
constexpr float kPackSeconds = 0.3f;
constexpr float kPatienceSeconds = 0.3f;
constexpr float kInsistSeconds = 1;
constexpr float kNearlyThere = 2.5f;
constexpr float kStuckSeconds = 3;
constexpr std::uint32_t kMostNeighbours = 24;

// Allows velocities with Dot(velocity, toward) <= speed.
struct SpeedLimit {
  Vec2 toward;
  float speed;
  float sine;  // Of half the angle that the neighbour blocks.
};

struct Neighbour {
  const Mover* mover = nullptr;
  Vec2 toward{};
  float distance = 1e30f;
  bool givesWay = false;
};

bool MustYield(const Mover& self, const Mover& other, Vec2 toward) {
  if (other.gait == Gait::NoAgent) return true;
  // One order for friends and strangers alike, so that no ring of agents waits for each other. It is stable too:
  // whoever gives way falls further behind.
  const bool isBehind = other.remaining < self.remaining || (other.remaining == self.remaining && other.id < self.id);
  if (self.goalKey == other.goalKey && self.goalKey != 0) {
    if (other.gait == Gait::Resting || self.gait == Gait::Resting) return other.gait == Gait::Resting;
    return isBehind;
  }
  if (self.gait != Gait::Walking) return other.insists;
  if (other.gait != Gait::Walking) return !self.insists;
  if (Dot(self.heading, other.heading) > 0.5f) return Dot(toward, self.heading + other.heading) > 0;
  // One that has been pushed off its place doesn't push back.
  const bool isNearlyThere = self.remaining < kNearlyThere;
  return isNearlyThere != (other.remaining < kNearlyThere) ? isNearlyThere : isBehind;
}

// What one agent makes of its neighbours.
class Outlook {
 public:
  Outlook(const Mover& self, Drive& drive) : self_(self), drive_(drive) {}

  void Consider(const Mover& other, Vec2 offset, float distance) {
    const float touching = self_.radius + other.radius;
    const float gap = distance - touching;
    const float nearness = 1 / distance;
    const Vec2 toward = offset * nearness;
    const bool mustYield = MustYield(self_, other, toward);
    const float ahead = Dot(toward, self_.heading);
    if (self_.gait == Gait::Walking && distance < blocker_.distance && ahead > 0 && gap < self_.remaining &&
        std::abs(Cross(self_.heading, offset)) < touching &&
        Dot(other.velocity, self_.heading) < 0.6f * drive_.wantedSpeed) {
      blocker_ = {&other, toward, distance, !mustYield};
    }
    if (!mustYield) return;

    if (other.gait == Gait::Resting && other.goalKey == self_.goalKey) {
      seesArrived_ = true;
      isBehindArrived_ = isBehindArrived_ || (ahead > 0 && gap < 0.3f * touching);
    }
    const float away = Dot(other.velocity, toward);
    // A body that is no agent may be what it is after, so it goes right up to one.
    const float room = std::max(0.0f, other.gait == Gait::NoAgent ? gap + kContactEnds : gap - kElbowRoom * touching);
    float speed = room * (1 / kYieldSeconds) + std::max(0.0f, away) * kFollowing;
    if (away < 0 && other.gait == Gait::Walking) speed = std::min(speed, room * (1 / kMakeRoomSeconds) + away);
    limits_[limitCount_] = {toward, speed, touching * (1 + kElbowRoom) * nearness};
    limitCount_ += speed < drive_.maxSpeed ? 1 : 0;
  }

  [[nodiscard]] bool SeesArrived() const { return seesArrived_; }
  [[nodiscard]] bool IsBehindArrived() const { return isBehindArrived_; }

  // Along its route, or just past whoever is in the way.
  [[nodiscard]] Vec2 Wanted() {
    const Vec2 straight = self_.heading * drive_.wantedSpeed;
    AgentProgress& progress = drive_.progress;
    const bool hasGivenUp =
        seesArrived_ ? progress.secondsSkirting >= kSkirtSeconds : progress.secondsHeld > kSidestepSeconds;
    if (blocker_.mover == nullptr || hasGivenUp) return straight;
    const float touching = self_.radius + blocker_.mover->radius;
    // Those who meet pass on the right, unless they are well over to the left already.
    const bool isOncoming = Dot(blocker_.mover->heading, self_.heading) < -0.5f;
    const float offCentre = Cross(blocker_.toward, self_.heading) * blocker_.distance;
    std::int8_t side = offCentre >= (isOncoming ? -0.4f * touching : 0) ? 1 : -1;
    // It keeps to one side of a gathering, or it would turn back in every notch of the edge.
    const bool skirts = seesArrived_ && !blocker_.givesWay;
    if (skirts && progress.side == 0) progress.side = side;
    if (skirts) side = progress.side;

    // It leans on one who should give way, or that one would never know.
    const float sine = std::min(blocker_.givesWay ? 0.85f : 1, touching * (1 + 2 * kElbowRoom) / blocker_.distance);
    Vec2 past = Tangent(blocker_.toward, sine, side);
    if (skirts) past = PastAll(past, side);
    const float onward = Dot(past, self_.heading);
    if (Dot(past, drive_.wallNormal) < -0.1f || onward < -0.7f) return straight;
    return past * (drive_.wantedSpeed * (0.8f + 0.2f * onward));
  }

  // The nearest velocity, roughly, that keeps clear of those with the right of way and doesn't push into a wall.
  [[nodiscard]] Vec2 Limit(Vec2 velocity) {
    if (limitCount_ == 0) return velocity;
    const float topSpeed = std::max(drive_.maxSpeed, Length(velocity));
    if (drive_.wallNormal != Vec2(0)) limits_[limitCount_++] = {-drive_.wallNormal, 0.25f * drive_.maxSpeed, 1};
    const std::span<const SpeedLimit> limits(limits_.data(), limitCount_);
    bool isMakingRoom = false;
    for (const SpeedLimit& limit : limits) {
      velocity -= limit.toward * std::max(0.0f, Dot(velocity, limit.toward) - limit.speed);
      isMakingRoom = isMakingRoom || limit.speed < 0;
    }
    if (isMakingRoom) return ClampLength(velocity, topSpeed);
    // Sliding along one may have led into another. Wedged between two, this stops it.
    for (const SpeedLimit& limit : limits) {
      const float speed = Dot(velocity, limit.toward);
      if (speed > limit.speed + 1e-3f) velocity *= limit.speed / speed;
    }
    return velocity;
  }

 private:
  // `toward`, turned by the angle with this sine: to the right for a side of 1, and to the left for -1.
  static Vec2 Tangent(Vec2 toward, float sine, int side) {
    sine = std::min(sine, 1.0f);
    return toward * std::sqrt(1 - sine * sine) + Vec2(-toward.y, toward.x) * (sine * static_cast<float>(side));
  }

  // Turns further to that side until nobody close by is in the way.
  [[nodiscard]] Vec2 PastAll(Vec2 direction, int side) const {
    for (int pass = 0; pass < 2; ++pass) {
      for (const SpeedLimit& limit : std::span(limits_.data(), limitCount_)) {
        const bool isInWay =
            Dot(direction, limit.toward) > 0.05f && std::abs(Cross(direction, limit.toward)) < limit.sine - 0.01f;
        if (isInWay) direction = Tangent(limit.toward, limit.sine, side);
      }
    }
    return direction;
  }

  const Mover& self_;
  Drive& drive_;
  Neighbour blocker_;
  std::array<SpeedLimit, kMostNeighbours + 1> limits_;
  std::uint32_t limitCount_ = 0;
  bool seesArrived_ = false;
  bool isBehindArrived_ = false;
};

void TrackProgress(const Mover& self, Drive& drive, const Outlook& outlook, float dt) {
  AgentProgress& progress = drive.progress;
  const bool hasRoute = self.remaining > 0;
  const bool hasGoalMoved = std::abs(self.remaining - progress.packedRemaining) > std::max(0.5f, self.radius);
  if (hasRoute && progress.isPacked && outlook.IsBehindArrived() && !hasGoalMoved) return;
  progress.packedRemaining = self.remaining;

  // Headway doesn't reset this clock, or a gathering would mill about for ever. It runs in a jam too, so that
  // rest spreads outward quickly.
  const bool isSkirting = outlook.SeesArrived() || progress.secondsHeld > kPatienceSeconds;
  progress.secondsSkirting =
      std::clamp(progress.secondsSkirting + (isSkirting ? dt : -2 * dt), 0.0f, 1.5f * kSkirtSeconds);
  if (!outlook.SeesArrived()) progress.side = 0;
  progress.secondsInsisting =
      progress.secondsHeld > kPatienceSeconds ? kInsistSeconds : std::max(0.0f, progress.secondsInsisting - dt);

  const Vec2 at = ToGround(self.position);
  const Vec2 moved = at - progress.anchor;
  const float headway = std::min(std::max(0.75f * self.radius, 0.05f), 0.2f * drive.maxSpeed);
  // Sidling is no headway, unless it has gone a long way.
  const float longWay = 16 * headway;
  if (!hasRoute || progress.isPacked || Dot(moved, self.heading) > headway ||
      LengthSquared(moved) > longWay * longWay) {
    progress.anchor = at;
    progress.secondsHeld = 0;
  } else {
    progress.secondsHeld += dt;
  }
  const bool hasTried = progress.secondsSkirting >= kSkirtSeconds + kPackSeconds;
  progress.isPacked = outlook.IsBehindArrived() && hasTried && progress.secondsHeld >= kPackSeconds;
  progress.isStuck = !outlook.SeesArrived() && progress.secondsHeld >= kStuckSeconds;
  if (!progress.isPacked && progress.secondsHeld >= 2 * kStuckSeconds) progress.isStuck = true;
}

// In a crush it looks less far, so that those it drops are the farthest.
void FindNeighbours(const PhysicsScratch& scratch, std::uint32_t rank, float margin, NearList& found) {
  scratch.grid.FindNear(rank, margin, found);
  if (found.count > kMostNeighbours && margin > scratch.closing) scratch.grid.FindNear(rank, scratch.closing, found);
}

}  // namespace

void ChooseMotion(PhysicsScratch& scratch, ChunkNotes& notes, std::uint32_t rank, float dt) {
  const Mover& self = scratch.movers[rank];
  Drive& drive = scratch.drives[rank];
  Outlook outlook(self, drive);
  const bool isSolid = self.layer != 0 && !self.trigger;
  if (isSolid) {
    const auto firstPartner = static_cast<std::uint32_t>(notes.partners.size());
    const float sight =
        self.gait == Gait::Walking ? std::min(drive.wantedSpeed * kLookAheadSeconds, 3 * self.radius) : 0;
    NearList found;
    FindNeighbours(scratch, rank, std::max({scratch.closing, sight, 0.6f * self.radius}), found);
    std::uint32_t considered = 0;
    for (std::uint32_t at = 0; at < found.count && considered < kMostNeighbours; ++at) {
      const std::uint32_t index = found.ranks[at];
      const Mover& other = scratch.movers[index];
      if (index == rank || !self.Blocks(other)) continue;
      const Vec2 offset = ToGround(other.position - self.position);
      const float distance = Length(offset);
      const bool mayTouch = !(self.isRound && other.isRound) || distance < self.radius + other.radius + scratch.closing;
      if (mayTouch && notes.partners.size() < firstPartner + kMostPartners) notes.partners.push_back(index);
      const bool isLevel = std::abs(other.position.y - self.position.y) < self.halfHeight + other.halfHeight;
      if (self.gait != Gait::NoAgent && isLevel && distance > 1e-6f) outlook.Consider(other, offset, distance);
      ++considered;
    }
    const auto lastPartner = static_cast<std::uint32_t>(notes.partners.size());
    if (lastPartner > firstPartner) notes.crowded.push_back({rank, firstPartner, lastPartner, {}});
  }

  Vec2 velocity = self.velocity;
  if (self.gait != Gait::NoAgent) {
    TrackProgress(self, drive, outlook, dt);
    const Vec2 wanted = self.gait == Gait::Walking && !drive.progress.isPacked ? outlook.Wanted() : Vec2(0);
    velocity = outlook.Limit(velocity + ClampLength(wanted - velocity, drive.speedChange));
  }
  const Vec3 step = FromGround(velocity * dt, drive.climb);
  scratch.motions[rank] = {self.position + step, FromGround(velocity, drive.rise)};
  const float slow = kSlowStep * drive.thickness;
  if (isSolid && LengthSquared(step) > slow * slow) notes.fast.push_back(rank);
}

}  // namespace butai::detail
