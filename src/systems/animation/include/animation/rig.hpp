// What the simulation takes from a model's file. It is read through the stage, so replays hold it.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "assets/skeleton.hpp"
#include "butai/stage/animator.hpp"
#include "butai/stage/model.hpp"

namespace butai::detail {

// The way of one joint through one clip, in model space. It is sampled once, and then costs one interpolation.
class JointPath {
 public:
  JointPath(const assets::Skeleton& skeleton, const assets::Clip& clip, int node, bool inPlace);

  // At a share of the clip, from 0 to 1.
  [[nodiscard]] Transform At(float share) const;
  // The shares between which a blade along the joint's Y axis moves fastest: the stroke of a swing.
  [[nodiscard]] Vec2 FastestPart() const { return fastestPart_; }

 private:
  [[nodiscard]] Vec2 FindFastestPart(Vec3 point) const;

  std::vector<Transform> samples_;
  Vec2 fastestPart_{};
};

class Rig {
 public:
  explicit Rig(std::shared_ptr<const assets::Skeleton> skeleton) : skeleton_(std::move(skeleton)) {}

  [[nodiscard]] const assets::Skeleton& GetSkeleton() const { return *skeleton_; }
  // These report misuse, with the nearest name. `user` begins that message: "The move \"Slash\"".
  [[nodiscard]] const assets::Clip& GetClip(std::string_view name, std::string_view user = "An Animator") const;
  [[nodiscard]] int GetNode(std::string_view name, std::string_view user = "An Animator") const;
  // It lasts as long as the rig.
  [[nodiscard]] const JointPath& PathOf(const assets::Clip& clip, int node, bool inPlace) const;

 private:
  std::shared_ptr<const assets::Skeleton> skeleton_;
  mutable std::mutex mutex_;  // Snapshots share a rig, also between stages.
  mutable std::map<std::tuple<const assets::Clip*, int, bool>, JointPath> paths_;
};

// That of the object's Model. The first call in a scene reads the files, or throws InputError.
// While drawing it reads nothing through the stage, and may give the rig of the picture.
const Rig& RigOf(const StageMember& member);
// Null unless the stage has read it already.
const Rig* FindRig(const StageMember& member);
// Only for checking names, as it may come from the disk and so be in no replay. Null if it can't be read.
const Rig* PeekRig(const StageMember& member);

// The Animator's present clip stays in place, and the caller moves the object in place of it.
void LeaveRootMotionToCaller(Animator& animator);

// Where the origin of an object's model is.
Transform ModelTransform(const Model& model, const Transform& object);
// In model space.
Transform PlaceOfNode(const assets::Skeleton& skeleton, int node, std::span<const ClipTime> pose);

}  // namespace butai::detail
