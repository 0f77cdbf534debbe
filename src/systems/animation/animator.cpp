#include "butai/stage/animator.hpp"

#include <algorithm>
#include <cmath>

#include "attachment.hpp"
#include "butai/core/misuse.hpp"

namespace butai {
namespace {

float ClipRate(const ClipOptions& options) {
  if (!std::isfinite(options.speed + options.fade + options.duration + options.start)) {
    ReportMisuse("A clip's speed, fade, duration or start is not a finite number. Look for a division by zero.");
  }
  return options.duration > 0 ? options.speed / options.duration : options.speed;
}

}  // namespace

void Animator::Play(std::string_view clip, const ClipOptions& options) {
  Layer& current = layers_[0];
  if (clip != Clip() || current.at.inLengths != (options.duration > 0)) {
    Begin(clip, options, options.loop);
    return;
  }
  current.rate = ClipRate(options);
  current.at.loop = options.loop;
}

void Animator::Restart(std::string_view clip, const ClipOptions& options) { Begin(clip, options, false); }

void Animator::Begin(AssetName clip, const ClipOptions& options, bool mayResume) {
  const float rate = ClipRate(options);
  const bool stretched = options.duration > 0;
  // The blend of this moment is what fades out, so a fade may interrupt another.
  for (std::size_t index = 0; index < layers_.size(); ++index) layers_[index].at.weight = WeightOf(index, fadeElapsed_);

  // A loop that is still fading out comes back from where it is. Anything else takes the layer with the least weight.
  auto chosen = std::find_if(layers_.begin(), layers_.end(), [&](const Layer& layer) {
    return mayResume && layer.at.weight > 0 && layer.at.clip == clip && layer.at.loop &&
           layer.at.inLengths == stretched;
  });
  if (chosen == layers_.end()) {
    chosen = std::min_element(layers_.begin(), layers_.end(),
                              [](const Layer& a, const Layer& b) { return a.at.weight < b.at.weight; });
    const float rest = 1 - chosen->at.weight;
    for (Layer& layer : layers_) layer.at.weight /= rest;
    chosen->at = {clip, 0, stretched ? options.start / options.duration : options.start, options.loop, stretched};
  }
  chosen->rate = rate;
  std::rotate(layers_.begin(), chosen, chosen + 1);
  // A new character doesn't fade in from its rest pose.
  const bool isFirst = advancedTick_ < 0 || (layers_[1].at.clip.IsEmpty() && layers_[1].rate == 0);
  fade_ = isFirst ? 0 : options.fade;
  fadeElapsed_ = 0;
}

float Animator::WeightOf(std::size_t layer, float fadeElapsed) const {
  const float share = fade_ > 0 ? std::clamp(fadeElapsed / fade_, 0.0f, 1.0f) : 1;
  const float eased = share * share * (3 - 2 * share);
  return layers_[layer].at.weight * (1 - eased) + (layer == 0 ? eased : 0);
}

std::array<ClipTime, 4> Animator::Pose(float blend) const {
  const bool isRunning = advancedTick_ >= 0 && blend < 1 && advancedTick_ == GetStage().TickCount();
  const float back = isRunning ? (1 - blend) * GetStage().TickLength() : 0;
  std::array<ClipTime, 4> pose;
  for (std::size_t index = 0; index < layers_.size(); ++index) {
    pose[index] = layers_[index].at;
    pose[index].weight = WeightOf(index, fadeElapsed_ - back);
    pose[index].time -= back * layers_[index].rate;
  }
  return pose;
}

void Animator::OnLateUpdate(float dt) {
  advancedTick_ = GetStage().TickCount();
  fadeElapsed_ = std::min(fadeElapsed_, fade_) + dt;
  for (Layer& layer : layers_) layer.at.time += dt * layer.rate;
}

void Animator::Describe(Fields& fields) const {
  fields.Add("clip", Clip());
  fields.Add("clipTime", static_cast<float>(layers_[0].at.time));
}

void AttachToJoint(GameObject& child, Handle<> parent, AssetName joint, const Transform& within) {
  if (child.Find(parent) == nullptr) ReportMisuse("AttachToJoint needs a parent that is alive. Check it with Find.");
  child.SetParent(parent);
  child.GetComponent<Transform>() = within;
  child.RemoveComponent<detail::Attachment>();
  if (!joint.IsEmpty()) child.AddComponent(detail::Attachment{parent, joint});
}

}  // namespace butai
