// The clock of one clip or blend, and the fade between several.
#pragma once

#include <vector>

#include "assets/skeleton.hpp"
#include "butai/stage/animator.hpp"

namespace butai::detail {

// The one or two clips of a playback, with weights that add up to 1. The heavier comes first.
using PlaybackClips = std::array<ClipTime, 2>;

// As they will be `ahead` seconds from now. Only a blend needs the skeleton.
PlaybackClips ClipsOf(const Playback& playback, float ahead, const assets::Skeleton* skeleton);
void Advance(Playback& playback, float dt);
// Sets `at.clip` to the main clip of a blend.
void NameMainClip(Playback& playback);

float WeightOf(const AnimationLayer& layer, std::size_t playback, float fadeElapsed);

// The time of a clip in its own lengths, which goes past 1 in a loop.
double LapsOf(const ClipTime& at, float clipSeconds);

struct AnimatorAccess {
  // All its clips, `blend` of the way through the latest tick.
  static void ListPose(const Animator& animator, float blend, std::vector<ClipTime>& pose);
  // Moves its object by this tick's root motion.
  static void ApplyRootMotion(Animator& animator, float dt);
  static Playback& CurrentOf(Animator& animator) { return animator.base_.playbacks[0]; }
  static bool MayHaveRootMotion(const Animator& animator) {
    return animator.movesObject_ || animator.base_.playbacks[0].at.inPlace;
  }
};

}  // namespace butai::detail
