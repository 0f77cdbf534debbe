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
constexpr float kPackSeconds = 0.35f;
constexpr float kStuckSeconds = 3;
constexpr std::uint32_t kMostNeighbours = 24;

// Allows velocities with Dot(velocity, toward) <= speed.
struct SpeedLimit {
  Vec2 toward;
  float speed;
};

struct Neighbour {
  const Mover* mover = nullptr;
  Vec2 toward{};
  float distance = 1e30f;
};

bool MustYield(const Mover& self, const Mover& other, Vec2 toward) {
  if (other.gait == Gait::NoAgent) return true;
  if (self.goalKey == other.goalKey && self.goalKey != 0) {
    return other.remaining < self.remaining || (other.remaining == self.remaining && other.id < self.id);
  }
  if (self.gait != Gait::Walking || other.gait != Gait::Walking) return other.gait == Gait::Walking;
  const bool goSameWay = Dot(self.heading, other.heading) > 0.5f;
  return goSameWay ? Dot(toward, self.heading + other.heading) > 0 : other.id < self.id;
}

// What one agent makes of its neighbours.
class Outlook {
 public:
  Outlook(const Mover& self, const Drive& drive) : self_(self), drive_(drive) {}

  void Consider(const Mover& other, Vec2 offset, float distance) {
    const float touching = self_.radius + other.radius;
    const float gap = distance - touching;
    const Vec2 toward = offset / distance;
    const float ahead = Dot(toward, self_.heading);
    if (self_.gait == Gait::Walking && distance < blocker_.distance && ahead > 0 && gap < self_.remaining &&
        std::abs(Cross(self_.heading, offset)) < touching &&
        Dot(other.velocity, self_.heading) < 0.6f * drive_.wantedSpeed) {
      blocker_ = {&other, toward, distance};
    }
    if (!MustYield(self_, other, toward)) return;

    if (other.gait == Gait::Resting && ahead > 0 && gap < 0.3f * touching) isBehindArrived_ = true;
    const float away = Dot(other.velocity, toward);
    // A body that is no agent may be what it is after, so it goes right up to one.
    const float room = std::max(0.0f, other.gait == Gait::NoAgent ? gap + kContactEnds : gap - kElbowRoom * touching);
    float speed = room * (1 / kYieldSeconds) + std::max(0.0f, away) * kFollowing;
    if (away < 0 && other.gait == Gait::Walking) speed = std::min(speed, room * (1 / kMakeRoomSeconds) + away);
    limits_[limitCount_] = {toward, speed};
    limitCount_ += speed < drive_.maxSpeed ? 1 : 0;
  }

  [[nodiscard]] bool IsBehindArrived() const { return isBehindArrived_; }

  // Along its route, or just past whoever is in the way.
  [[nodiscard]] Vec2 Wanted() const {
    const Vec2 straight = self_.heading * drive_.wantedSpeed;
    if (blocker_.mover == nullptr) return straight;
    const float touching = self_.radius + blocker_.mover->radius;
    // Seen from above with Y up, this is to the right.
    const Vec2 right{-blocker_.toward.y, blocker_.toward.x};
    // Those who meet pass on the right, unless they are well over to the left already.
    const bool isOncoming = Dot(blocker_.mover->heading, self_.heading) < -0.5f;
    const bool passesRight = Dot(self_.heading, right) * blocker_.distance >= (isOncoming ? -0.4f * touching : 0);
    const float sine = std::min(1.0f, touching * (1 + 2 * kElbowRoom) / blocker_.distance);
    const Vec2 past = blocker_.toward * std::sqrt(1 - sine * sine) + right * (passesRight ? sine : -sine);
    if (Dot(past, drive_.wallNormal) < -0.1f) return straight;
    return past * (drive_.wantedSpeed * (0.7f + 0.3f * Dot(past, self_.heading)));
  }

  // The nearest velocity, roughly, that keeps clear of those with the right of way and doesn't push into a wall.
  [[nodiscard]] Vec2 Limit(Vec2 velocity) {
    if (limitCount_ == 0) return velocity;
    const float topSpeed = std::max(drive_.maxSpeed, Length(velocity));
    if (drive_.wallNormal != Vec2(0)) limits_[limitCount_++] = {-drive_.wallNormal, 0.25f * drive_.maxSpeed};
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
  const Mover& self_;
  const Drive& drive_;
  Neighbour blocker_;
  std::array<SpeedLimit, kMostNeighbours + 1> limits_;
  std::uint32_t limitCount_ = 0;
  bool isBehindArrived_ = false;
};

void TrackProgress(const Mover& self, Drive& drive, bool isBehindArrived, float dt) {
  AgentProgress& progress = drive.progress;
  const Vec2 at = ToGround(self.position);
  const float headway = std::min(std::max(0.75f * self.radius, 0.05f), 0.2f * drive.maxSpeed);
  const bool hasRoute = self.remaining > 0;
  if (hasRoute && progress.isPacked && isBehindArrived) return;
  if (!hasRoute || progress.isPacked || LengthSquared(at - progress.anchor) > headway * headway) {
    progress = {.anchor = at};
    return;
  }
  progress.secondsHeld += dt;
  progress.isPacked = isBehindArrived && progress.secondsHeld >= kPackSeconds;
  progress.isStuck = !progress.isPacked && progress.secondsHeld >= kStuckSeconds;
}

// In a crush it looks less far, so that those it drops are the farthest.
void FindNeighbours(const PhysicsScratch& scratch, std::uint32_t rank, float margin, NearList& found) {
  scratch.grid.FindNear(rank, margin, found);
  if (found.count > kMostNeighbours && margin > scratch.closing) scratch.grid.FindNear(rank, scratch.closing, found);
}

}  // namespace

void ChooseMotion(PhysicsScratch& scratch, std::uint32_t rank, float dt) {
  const Mover& self = scratch.movers[rank];
  Drive& drive = scratch.drives[rank];
  Partners& partners = scratch.partners[rank];
  partners.count = 0;
  Outlook outlook(self, drive);

  if (self.layer != 0 && !self.trigger) {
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
      if (mayTouch && partners.count < Partners::kMost) partners.indices[partners.count++] = index;
      const bool isLevel = std::abs(other.position.y - self.position.y) < self.halfHeight + other.halfHeight;
      if (self.gait != Gait::NoAgent && isLevel && distance > 1e-6f) outlook.Consider(other, offset, distance);
      ++considered;
    }
  }

  Vec2 velocity = self.velocity;
  if (self.gait != Gait::NoAgent) {
    TrackProgress(self, drive, outlook.IsBehindArrived(), dt);
    const Vec2 wanted = self.gait == Gait::Walking && !drive.progress.isPacked ? outlook.Wanted() : Vec2(0);
    velocity = outlook.Limit(velocity + ClampLength(wanted - velocity, drive.speedChange));
  }
  scratch.motions[rank] = {self.position + FromGround(velocity * dt, drive.climb), FromGround(velocity, drive.rise)};
}

}  // namespace butai::detail
