// What an Animator takes from the model's file.
#include <algorithm>
#include <cmath>

#include "animation/rig.hpp"
#include "assets/pose.hpp"
#include "butai/core/misuse.hpp"
#include "butai/core/thread_local.hpp"
#include "butai/stage/body.hpp"
#include "physics/control.hpp"
#include "playback.hpp"
#include "world/engine.hpp"

namespace butai {
namespace {

// Whether a clip that goes from one time to another passes a point, all in its own lengths. A point at its start
// counts.
bool Passes(double from, double to, double point, bool loops) {
  if (to < from) return Passes(1 - from, 1 - to, 1 - point, loops);
  if (loops) return std::ceil(from - point) < to - point;
  return point >= 1 ? from < 1 && to >= 1 : from <= point && point < to;
}

}  // namespace

void Animator::AddMarker(const Marker& marker) {
  const float length = ClipSeconds(marker.clip.Text());
  constexpr float kRounding = 1e-3f;
  if (!(marker.seconds >= 0 && marker.seconds <= length + kRounding)) {
    ReportMisuse("The marker \"" + std::string(marker.name.Text()) + "\" is at " + std::to_string(marker.seconds) +
                 " s, but the clip \"" + std::string(marker.clip.Text()) + "\" lasts " + std::to_string(length) +
                 " s.");
  }
  markers_.push_back(marker);
}

float Animator::ClipSeconds(std::string_view clip) const { return detail::RigOf(*this).GetClip(clip).seconds; }

// Only the main clip of each layer counts, so that a fade or a blend doesn't double a footstep.
void Animator::ListPassedMarkers(float dt, std::vector<Marker>& passed) const {
  const auto list = [&](const detail::Playback& playback) {
    if (std::ranges::count(markers_, playback.at.clip, &Marker::clip) == 0) return;
    const detail::Rig& rig = detail::RigOf(*this);
    const float length = rig.GetClip(playback.at.clip.Text()).seconds;
    // The very times that it will have, so that no rounding counts a marker twice or not at all.
    detail::Playback next = playback;
    next.wantedValue = next.value;
    detail::Advance(next, dt);
    const double from = detail::LapsOf(detail::ClipsOf(playback, 0, &rig.GetSkeleton())[0], length);
    const double to = detail::LapsOf(detail::ClipsOf(next, 0, &rig.GetSkeleton())[0], length);
    for (const Marker& marker : markers_) {
      const double point = length > 0 ? std::min(double{marker.seconds} / length, 1.0) : 0;
      if (marker.clip == playback.at.clip && Passes(from, to, point, playback.at.loop)) passed.push_back(marker);
    }
  };
  list(base_.playbacks[0]);
  for (const detail::AnimationLayer& layer : layers_) list(layer.playbacks[0]);
}

bool Animator::HasLayerEnded(AssetName layer) const {
  const auto found = std::ranges::find(layers_, layer, &detail::AnimationLayer::joint);
  if (!layer.IsEmpty()) static_cast<void>(detail::RigOf(*this).GetNode(layer.Text(), "HasLayerEnded"));
  if (!layer.IsEmpty() && found == layers_.end()) return true;
  const detail::Playback& current = (layer.IsEmpty() ? base_ : *found).playbacks[0];
  if (current.at.clip.IsEmpty()) return true;
  if (current.at.loop) return false;
  constexpr double kRounding = 1e-5;
  const double laps = detail::LapsOf(current.at, ClipSeconds(current.at.clip.Text()));
  return current.rate < 0 ? laps <= kRounding : laps >= 1 - kRounding;
}

Transform Animator::JointTransform(std::string_view joint) const {
  const detail::Rig& rig = detail::RigOf(*this);
  const detail::Engine& engine = detail::Access::EngineOf(*this);
  thread_local auto& pose = detail::MakeThreadLocal<std::vector<ClipTime>>();
  detail::AnimatorAccess::ListPose(*this, engine.isDrawing ? engine.drawBlend : 1, pose);
  const Transform object =
      engine.isDrawing ? DrawnTransform() : engine.world.WorldTransform(detail::Access::SlotOf(*this));
  return detail::Compose(detail::ModelTransform(GetComponent<Model>(), object),
                         detail::PlaceOfNode(rig.GetSkeleton(), rig.GetNode(joint), pose));
}

void detail::AnimatorAccess::ApplyRootMotion(Animator& animator, float dt) {
  const Playback& current = animator.base_.playbacks[0];
  const bool moves = current.at.inPlace && !current.isMovedByCaller && animator.enabled && !animator.HasEnded();
  Body* body = animator.FindComponent<Body>();
  if (std::exchange(animator.movesObject_, moves) != moves) {
    SuspendControl(animator, Suspender::RootMotion, moves);
    if (body != nullptr && !body->internal.isControlSuspended) body->velocity = kUp * body->velocity.y;
  }
  if (!moves || dt == 0 || IsSuspendedBy(animator, Suspender::Stagger)) return;

  const Rig& rig = RigOf(animator);
  const PlaybackClips before = ClipsOf(current, 0, &rig.GetSkeleton());
  const PlaybackClips after = ClipsOf(current, dt, &rig.GetSkeleton());
  Vec3 step{};
  for (std::size_t at = 0; at < before.size() && before[at].weight > 0; ++at) {
    const assets::Clip& clip = rig.GetClip(before[at].clip.Text());
    // From the present lap, so that a long walk loses no precision.
    ClipTime from = before[at];
    ClipTime to = after[at];
    const double whole = from.loop ? std::floor(LapsOf(from, clip.seconds)) * (from.inLengths ? 1 : clip.seconds) : 0;
    from.time -= whole;
    to.time -= whole;
    step += (RootMotionAt(rig.GetSkeleton(), clip, to) - RootMotionAt(rig.GetSkeleton(), clip, from)) * from.weight;
  }
  const Transform place = ModelTransform(std::as_const(animator).GetComponent<Model>(),
                                         Access::EngineOf(animator).world.WorldTransform(Access::SlotOf(animator)));
  step = Flatten(place.rotation * step) * place.scale;
  if (body != nullptr && body->enabled) {
    DriveBody(*body, step, dt);
  } else {
    animator.SetPosition(animator.Position() + step);
  }
}

void detail::LeaveRootMotionToCaller(Animator& animator) { AnimatorAccess::CurrentOf(animator).isMovedByCaller = true; }

void Animator::OnDestroy() {
  if (movesObject_ && !Owner().IsDestroyed()) detail::SuspendControl(*this, detail::Suspender::RootMotion, false);
}

}  // namespace butai
