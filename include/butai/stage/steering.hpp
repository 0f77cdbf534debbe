#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "butai/stage/stage.hpp"
#include "butai/steering/forces.hpp"

namespace butai {

struct SteeringOptions {
  float maxSpeed = 10;
  float maxForce = 30;
  /// With ByPriority, a tick's earlier calls come first.
  steering::Combine combine = steering::Combine::ByWeight;
  /// Given to a Body that has no turnSpeed, so that it faces where it goes.
  float turnSpeed = 10;
  /// Whether it steers in height too. Otherwise that is left to gravity.
  bool flies = false;
  /// How far it looks for the members of a group.
  float groupRange = 5;
  /// How many seconds ahead it looks for walls and obstacles.
  float lookAhead = 1;
  /// Draws the latest force as a line.
  bool drawForce = false;
};

/// Pushes the object's Body, which it adds if there is none. Call what you want in each update; the calls chain.
/// Their forces add up within the limits, and last for that tick. A group is the objects with a tag.
class Steering : public Behaviour {
 public:
  explicit Steering(const SteeringOptions& steeringOptions = {}) : options(steeringOptions) {}

  Steering& Seek(Vec3 target, float weight = 1);
  Steering& Flee(Vec3 threat, float weight = 1);
  Steering& Arrive(Vec3 target, float weight = 1);
  /// Does nothing once the other object is gone.
  Steering& Pursue(Handle<> quarry, float weight = 1);
  Steering& Evade(Handle<> hunter, float weight = 1);
  Steering& Wander(float weight = 1, const steering::WanderOptions& wander = {});
  /// It starts from the first point again whenever it is given other points.
  Steering& FollowPath(std::span<const Vec3> points, float weight = 1, const steering::FollowOptions& path = {});
  /// Keeps off colliders that have no Body and are too steep to walk on. It needs a Collider of its own.
  Steering& AvoidWalls(float weight = 1);
  /// Goes round the members of a group.
  Steering& AvoidObstacles(std::string_view tag, float weight = 1);
  Steering& Separation(std::string_view tag, float weight = 1);
  Steering& Alignment(std::string_view tag, float weight = 1);
  Steering& Cohesion(std::string_view tag, float weight = 1);
  /// Any other force, such as one from butai::steering with figures of your own.
  Steering& Add(Vec3 force, float weight = 1);

  /// The object as the functions of butai::steering take it.
  [[nodiscard]] steering::Mover AsMover() const { return MoverOf(Owner()); }
  /// The sum of the forces in this tick, or between ticks in the latest.
  [[nodiscard]] Vec3 Force() const;

  void OnCreate() override;
  void OnDraw(DrawList& list) const override;
  void Describe(Fields& fields) const override;

  SteeringOptions options;

 private:
  using GroupForce = Vec3 (*)(std::span<const steering::Mover>, std::size_t, float);

  [[nodiscard]] Vec3 Level(Vec3 v) const { return options.flies ? v : Flatten(v); }
  [[nodiscard]] steering::Mover MoverOf(const GameObject& object) const;
  Steering& AddFromGroup(GroupForce force, std::string_view tag, float weight);

  steering::ForceSum sum_{0};
  Vec3 applied_{};  // What the body has been given so far in this tick.
  std::int64_t tick_ = -1;
  float wanderAngle_ = 0;
  std::vector<Vec3> path_;
  std::size_t nextPoint_ = 0;
};

/// Turns an object a tick's worth toward a point, smoothly and about Y alone. Greater `sharpness` turns faster.
void FaceToward(GameObject& object, Vec3 point, float sharpness = 12);

}  // namespace butai
