// What must hold for any crowd with fixed goals, on any level.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "butai/stage.hpp"

namespace butai::test {

/// BUTAI_CROWDS in the environment, or else `quick`.
inline int CrowdsToRun(int quick) {
  const char* text = std::getenv("BUTAI_CROWDS");  // NOLINT(concurrency-mt-unsafe)
  return text != nullptr ? std::stoi(text) : quick;
}

/// How far from a floor the feet on it may be: a step, and what a round body gains on the edges of steep stairs.
inline float HeightTolerance(float radius) { return 0.35f + 0.6f * radius; }

/// An object with an Agent and a round Collider, and the point on the floor that it is sent to.
struct CrowdTrip {
  Handle<> agent;
  Vec3 goal{};
};

struct CrowdLimits {
  /// By then every agent must have stopped saying Moving.
  float seconds = 180;
  /// How near its goal an agent that has arrived alone must be, seen from above.
  float goalTolerance = 0.2f;
};

struct CrowdReport {
  int arrived = 0;
  int unreachable = 0;
  int stuck = 0;
  /// When the last agent stopped saying Moving.
  float seconds = 0;
  /// One line for each broken rule.
  std::string faults;
};

class CrowdCheck {
 public:
  CrowdCheck(Stage& stage, std::span<const CrowdTrip> trips, const CrowdLimits& limits)
      : stage_(stage), limits_(limits) {
    for (const CrowdTrip& trip : trips) members_.push_back({&stage.Get(trip.agent), trip.goal});
  }

  CrowdReport Run() {
    const double start = stage_.Time();
    while (now_ < limits_.seconds && !IsSettled()) {
      for (const Member& member : members_) member.object->GetComponent<Agent>().Navigate(member.goal);
      stage_.Step();
      const float before = std::exchange(now_, static_cast<float>(stage_.Time() - start));
      for (Member& member : members_) Watch(member, now_ - before);
    }
    MarkThoseAtGoals();
    const bool isAnyStuck = std::ranges::any_of(members_, [&](const Member& member) { return IsStuck(member); });
    for (Member& member : members_) Judge(member, isAnyStuck);
    return report_;
  }

 private:
  static constexpr float kRestSeconds = 2;
  // An agent that is held up goes on trying, so it may say Moving in between.
  static constexpr float kRetrySeconds = 20;
  static constexpr float kMaxAdvanceWhileStuck = 1.5f;
  static constexpr float kFullSpeed = 0.95f;
  // Between the centres of two that are packed, as a part of the distance at which they touch.
  static constexpr float kPackedDistance = 1.4f;

  struct Member {
    GameObject* object = nullptr;
    Vec3 goal{};
    NavStatus status = NavStatus::Idle;
    Vec3 position{};
    float lastStuck = -1e9f;
    float lastArrived = -1e9f;
    float stuckAdvance = 0;
    float stuckRouteLength = 0;
    bool isAtGoal = false;  // Or packed against one that is.
    bool wasAtFullSpeed = false;
    bool hasFault = false;
  };

  static float RadiusOf(const Member& member) { return member.object->GetComponent<Collider>().size.x / 2; }
  static float HeightOf(const Member& member) { return member.object->GetComponent<Collider>().size.y; }
  static float LengthOf(std::span<const Vec3> route) {
    float length = 0;
    for (std::size_t i = 1; i < route.size(); ++i) length += Distance(route[i - 1], route[i]);
    return length;
  }

  [[nodiscard]] bool IsStuck(const Member& member) const {
    return member.status != NavStatus::Arrived && member.status != NavStatus::Unreachable &&
           now_ - member.lastStuck < kRetrySeconds;
  }
  [[nodiscard]] bool IsSettled() const {
    const bool isAnyStuck = std::ranges::any_of(members_, [&](const Member& member) { return IsStuck(member); });
    return now_ - report_.seconds > (isAnyStuck ? kRetrySeconds : kRestSeconds);
  }

  void Fail(Member& member, const std::string& what) {
    if (std::exchange(member.hasFault, true)) return;
    const auto text = [](Vec3 v) {
      return std::to_string(v.x) + ", " + std::to_string(v.y) + ", " + std::to_string(v.z);
    };
    report_.faults += "Agent " + std::to_string(&member - members_.data()) + " " + what + " after " +
                      std::to_string(now_) + " s, at " + text(member.position) + " with the goal " + text(member.goal) +
                      "\n";
  }

  void Watch(Member& member, float dt) {
    const Agent& agent = member.object->GetComponent<Agent>();
    const NavStatus before = std::exchange(member.status, agent.GetStatus());
    const Vec3 step = member.object->Position() - member.position;
    member.position = member.object->Position();
    if (!IsFinite(member.position)) Fail(member, "is nowhere");
    if (member.status == NavStatus::Moving || member.status == NavStatus::Pending) report_.seconds = now_;
    if (member.status == NavStatus::Arrived) member.lastArrived = now_;
    if (member.status != NavStatus::Stuck) return;
    member.lastStuck = now_;
    const std::vector<Vec3> route = RouteOf(*member.object);
    if (route.size() < 2) return;
    const float length = LengthOf(route);
    const float along = Dot(ToGround(step), Normalize(ToGround(route[1] - route[0])));
    if (before != NavStatus::Stuck) {
      member.stuckAdvance = 0;
      member.stuckRouteLength = length;
    }
    // Either alone may come from a new route.
    member.stuckAdvance += along;
    if (std::min(member.stuckAdvance, member.stuckRouteLength - length) > kMaxAdvanceWhileStuck + RadiusOf(member))
      Fail(member, "says Stuck while it advances");
    // The status is of the step before, so it takes two.
    const bool isAtFullSpeed = along > kFullSpeed * agent.maxSpeed * dt;
    if (std::exchange(member.wasAtFullSpeed, isAtFullSpeed) && isAtFullSpeed && before == NavStatus::Stuck)
      Fail(member, "says Stuck at full speed");
  }

  void MarkThoseAtGoals() {
    std::vector<const Member*> open;
    for (Member& member : members_) {
      const Vec3 offset = member.position - member.goal;
      // Those with one goal may wedge each other in a ring round it.
      const bool isShared = std::ranges::count(members_, member.goal, &Member::goal) > 1;
      const float tolerance = std::max(limits_.goalTolerance, isShared ? 2 * RadiusOf(member) : 0);
      member.isAtGoal = Length(ToGround(offset)) <= tolerance &&
                        std::abs(offset.y - HeightOf(member) / 2) < HeightTolerance(RadiusOf(member));
      if (member.isAtGoal) open.push_back(&member);
    }
    while (!open.empty()) {
      const Member& inner = *open.back();
      open.pop_back();
      for (Member& member : members_) {
        const Vec3 offset = member.position - inner.position;
        if (member.isAtGoal || member.goal != inner.goal || std::abs(offset.y) > HeightOf(member) + HeightOf(inner) ||
            Length(ToGround(offset)) > kPackedDistance * (RadiusOf(member) + RadiusOf(inner)))
          continue;
        member.isAtGoal = true;
        open.push_back(&member);
      }
    }
  }

  // Those who are stuck may keep others from resting.
  void Judge(Member& member, bool isAnyStuck) {
    if (member.status == NavStatus::Unreachable) {
      ++report_.unreachable;
    } else if (IsStuck(member)) {
      ++report_.stuck;
    } else if (member.status == NavStatus::Arrived || (isAnyStuck && now_ - member.lastArrived < kRetrySeconds)) {
      ++report_.arrived;
      if (!member.isAtGoal && !isAnyStuck) Fail(member, "says Arrived away from its goal");
    } else {
      Fail(member, "still says " + std::string(ToString(member.status)));
    }
  }

  Stage& stage_;
  CrowdLimits limits_;
  std::vector<Member> members_;
  CrowdReport report_;
  float now_ = 0;
};

/// Steps the stage and gives each agent its goal, until all are at rest. Each must end Arrived (at its goal, or packed
/// against others with that goal), Unreachable or Stuck, and none may say Stuck while it advances.
inline CrowdReport CheckCrowd(Stage& stage, std::span<const CrowdTrip> trips, const CrowdLimits& limits = {}) {
  return CrowdCheck(stage, trips, limits).Run();
}

}  // namespace butai::test
