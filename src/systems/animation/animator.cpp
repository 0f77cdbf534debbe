// What an Animator does without the model's file.
#include "butai/stage/animator.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "animation/rig.hpp"
#include "attachment.hpp"
#include "butai/core/misuse.hpp"
#include "butai/core/thread_local.hpp"
#include "playback.hpp"

namespace butai {
namespace {

using detail::AnimationLayer;
using detail::Playback;

float ClipRate(const ClipOptions& options) {
  if (!std::isfinite(options.speed + options.fade + options.duration + options.start)) {
    ReportMisuse("A clip's speed, fade, duration or start is not a finite number. Look for a division by zero.");
  }
  if (options.rootMotion && !options.layer.IsEmpty()) ReportMisuse("A clip on a layer can't have root motion.");
  return options.duration > 0 ? options.speed / options.duration : options.speed;
}

void CheckBlend(std::span<const Animator::BlendPoint> points, float value, const ClipOptions& options) {
  if (points.empty() || !std::isfinite(value))
    ReportMisuse("Blend needs at least one clip, and a value that is a finite number.");
  if (options.duration > 0 || !options.loop) ReportMisuse("A blend always loops, and takes no duration.");
  for (std::size_t at = 0; at < points.size(); ++at) {
    if (std::isfinite(points[at].value + points[at].phase) && (at == 0 || points[at].value > points[at - 1].value))
      continue;
    ReportMisuse("The values of a blend must be finite and rise from clip to clip; that of \"" +
                 std::string(points[at].clip.Text()) + "\" does not.");
  }
}

// The playback that it returns fades in. The blend of this moment is what fades out, so a fade may interrupt another.
// A loop that is still fading out comes back from where it is. Anything else takes the place with the least weight.
template <class Resumes>
Playback& FadeTo(AnimationLayer& layer, float fade, const Resumes& resumes, const Playback& fresh) {
  auto& all = layer.playbacks;
  for (std::size_t index = 0; index < all.size(); ++index)
    all[index].at.weight = detail::WeightOf(layer, index, layer.fadeElapsed);
  auto chosen = std::ranges::find_if(all, [&](const Playback& old) { return old.at.weight > 0 && resumes(old); });
  if (chosen == all.end()) {
    chosen = std::ranges::min_element(all, {}, [](const Playback& old) { return old.at.weight; });
    const float rest = 1 - chosen->at.weight;
    for (Playback& old : all) old.at.weight /= rest;
    *chosen = fresh;
  }
  std::rotate(all.begin(), chosen, chosen + 1);
  // A new character doesn't fade in from its rest pose.
  const bool isFirst = layer.joint.IsEmpty() && all[1].at.clip.IsEmpty() && all[1].rate == 0;
  layer.fade = isFirst ? 0 : fade;
  layer.fadeElapsed = 0;
  return all[0];
}

ClipTime StartOf(AssetName clip, const ClipOptions& options) {
  const bool isStretched = options.duration > 0;
  return {clip,         0,           isStretched ? options.start / options.duration : options.start,
          options.loop, isStretched, options.rootMotion,
          options.layer};
}

bool IsSameClip(const Playback& playback, std::string_view clip, const ClipOptions& options) {
  return playback.blend.empty() && playback.at.clip == clip && playback.at.inLengths == (options.duration > 0) &&
         playback.at.inPlace == options.rootMotion;
}

}  // namespace

AnimationLayer& Animator::LayerAt(AssetName joint) {
  if (joint.IsEmpty()) return base_;
  const auto found = std::ranges::find(layers_, joint, &AnimationLayer::joint);
  return found != layers_.end() ? *found : layers_.emplace_back(AnimationLayer{joint});
}

void Animator::Play(std::string_view clip, const ClipOptions& options) {
  Playback& current = LayerAt(options.layer).playbacks[0];
  if (!IsSameClip(current, clip, options)) {
    Begin(clip, options, options.loop);
    return;
  }
  current.rate = ClipRate(options);
  current.at.loop = options.loop;
}

void Animator::Restart(std::string_view clip, const ClipOptions& options) { Begin(clip, options, false); }

void Animator::Begin(AssetName clip, const ClipOptions& options, bool mayResume) {
  const float rate = ClipRate(options);
  const auto resumes = [&](const Playback& old) { return mayResume && old.at.loop && IsSameClip(old, clip, options); };
  FadeTo(LayerAt(options.layer), advancedTick_ < 0 ? 0 : options.fade, resumes, {StartOf(clip, options)}).rate = rate;
}

void Animator::Blend(std::span<const BlendPoint> points, float value, const ClipOptions& options) {
  const float rate = ClipRate(options);
  CheckBlend(points, value, options);
  const auto isSame = [&](const Playback& playback) {
    return playback.at.inPlace == options.rootMotion &&
           std::ranges::equal(playback.blend, points, {}, &detail::BlendedClip::clip, &BlendPoint::clip);
  };
  AnimationLayer& layer = LayerAt(options.layer);
  Playback& current = layer.playbacks[0];
  if (!isSame(current)) {
    Playback fresh{.at = StartOf({}, options), .value = value};
    for (const BlendPoint& point : points) fresh.blend.push_back({point.clip});
    fresh.blend.back().seconds = options.start;
    FadeTo(layer, advancedTick_ < 0 ? 0 : options.fade, isSame, fresh);
  }
  for (std::size_t at = 0; at < points.size(); ++at) {
    current.blend[at].value = points[at].value;
    current.blend[at].start = points[at].phase;
  }
  current.rate = rate;
  current.wantedValue = value;
  // So that a speed which changes at once doesn't make the pose jump.
  const float span = std::max({points.back().value - points.front().value, std::abs(value - current.value), 1e-3f});
  current.valueSpeed = options.fade > 0 ? span / options.fade : std::numeric_limits<float>::max();
  if (options.fade <= 0) current.value = value;
  detail::NameMainClip(current);
}

void Animator::StopLayer(AssetName layer, float fade) {
  if (layer.IsEmpty() || std::ranges::count(layers_, layer, &AnimationLayer::joint) > 0)
    Play("", {.fade = fade, .layer = layer});
}

void detail::AnimatorAccess::ListPose(const Animator& animator, float blend, std::vector<ClipTime>& pose) {
  const bool isRunning =
      animator.advancedTick_ >= 0 && blend < 1 && animator.advancedTick_ == animator.GetStage().TickCount();
  const float back = isRunning ? (1 - blend) * animator.advancedBy_ : 0;
  const auto add = [&](const AnimationLayer& layer) {
    for (std::size_t index = 0; index < layer.playbacks.size(); ++index) {
      const Playback& playback = layer.playbacks[index];
      const float weight = WeightOf(layer, index, layer.fadeElapsed - back);
      if (!playback.blend.empty() && !(weight > 0)) continue;
      const assets::Skeleton* skeleton = playback.blend.empty() ? nullptr : &RigOf(animator).GetSkeleton();
      const PlaybackClips clips = ClipsOf(playback, -back, skeleton);
      for (ClipTime at : std::span(clips).first(playback.blend.empty() ? 1 : 2)) {
        at.weight *= weight;
        at.layer = layer.joint;
        pose.push_back(at);
      }
    }
  };
  pose.clear();
  add(animator.base_);
  for (const AnimationLayer& layer : animator.layers_) add(layer);
}

std::array<ClipTime, 4> Animator::Pose(float blend) const {
  thread_local auto& all = detail::MakeThreadLocal<std::vector<ClipTime>>();
  detail::AnimatorAccess::ListPose(*this, blend, all);
  std::erase_if(all, [](const ClipTime& at) { return !at.layer.IsEmpty(); });
  std::array<ClipTime, 4> pose;
  while (all.size() > pose.size()) all.erase(std::ranges::min_element(all, {}, &ClipTime::weight));
  all.resize(pose.size(), {.weight = 0});
  std::ranges::copy(all, pose.begin());
  return pose;
}

void Animator::OnLateUpdate(float dt) {
  std::vector<Marker> passed;
  if (!markers_.empty()) ListPassedMarkers(dt, passed);
  advancedTick_ = GetStage().TickCount();
  advancedBy_ = dt;
  const auto advance = [dt](AnimationLayer& layer) {
    layer.fadeElapsed = std::min(layer.fadeElapsed, layer.fade) + dt;
    for (Playback& playback : layer.playbacks) detail::Advance(playback, dt);
  };
  advance(base_);
  std::erase_if(layers_, [](const AnimationLayer& layer) {
    return layer.playbacks[0].at.clip.IsEmpty() && layer.fadeElapsed >= layer.fade;
  });
  for (AnimationLayer& layer : layers_) advance(layer);
  for (const Marker& marker : passed) Send(Owner(), marker);
}

void Animator::Describe(Fields& fields) const {
  const Playback& current = base_.playbacks[0];
  fields.Add("clip", Clip());
  fields.Add("clipTime", static_cast<float>(current.at.time));
  if (!current.blend.empty()) fields.Add("blend", current.value);
  for (const AnimationLayer& layer : layers_) {
    fields.Add("layerClip", layer.playbacks[0].at.clip);
    if (fields.WantsAllState()) fields.Add("layerTime", layer.playbacks[0].at.time);
  }
  if (!fields.WantsAllState()) return;
  for (const detail::BlendedClip& clip : current.blend) fields.Add("blendTime", clip.seconds);
  for (const Marker& marker : markers_) fields.Add("marker", marker.seconds);
}

void AttachToJoint(GameObject& child, Handle<> parent, AssetName joint, const Transform& within) {
  if (child.Find(parent) == nullptr) ReportMisuse("AttachToJoint needs a parent that is alive. Check it with Find.");
  child.SetParent(parent);
  child.GetComponent<Transform>() = within;
  child.RemoveComponent<detail::Attachment>();
  if (!joint.IsEmpty()) child.AddComponent(detail::Attachment{parent, joint});
}

}  // namespace butai
