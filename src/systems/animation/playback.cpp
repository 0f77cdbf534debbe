#include "playback.hpp"

#include <algorithm>

namespace butai::detail {
namespace {

struct BlendWeights {
  std::size_t low = 0;
  std::size_t high = 0;
  float highWeight = 0;
  float highPace = 0;  // Its part in the pace.
  float rate = 0;
};

// A first clip at 0 is for standing. It has no steps, so it keeps its own time.
bool IsStanding(const Playback& playback, std::size_t index) { return index == 0 && playback.blend[0].value == 0; }

BlendWeights WeightsOf(const Playback& playback) {
  const std::vector<BlendedClip>& clips = playback.blend;
  BlendWeights weights{.rate = playback.rate};
  while (weights.low + 2 < clips.size() && playback.value >= clips[weights.low + 1].value) ++weights.low;
  weights.high = std::min(weights.low + 1, clips.size() - 1);
  const float low = clips[weights.low].value;
  const float high = clips[weights.high].value;
  weights.highWeight = high > low ? std::clamp((playback.value - low) / (high - low), 0.0f, 1.0f) : 1;
  weights.highPace = IsStanding(playback, weights.low) ? 1 : weights.highWeight;
  // Beyond its last point, a walk goes faster so that the feet still keep up.
  if (clips[0].value >= 0 && high > 0 && playback.value > high) weights.rate *= playback.value / high;
  return weights;
}

float LapsPerSecond(const assets::Skeleton& skeleton, AssetName clip) {
  const auto found = skeleton.clipIndices.find(clip.Text());
  const float seconds = found != skeleton.clipIndices.end() ? skeleton.clips[found->second].seconds : 0;
  return seconds > 0 ? 1 / seconds : 0;
}

}  // namespace

// The clips of a blend share one phase. That is a sum over their times, so the stage needs no clip's length to keep it.
PlaybackClips ClipsOf(const Playback& playback, float ahead, const assets::Skeleton* skeleton) {
  ClipTime own = playback.at;
  own.weight = 1;
  own.time += ahead * playback.rate;
  if (playback.blend.empty()) return {own, ClipTime{.weight = 0}};

  const BlendWeights weights = WeightsOf(playback);
  double phase = 0;
  for (std::size_t index = 0; index < playback.blend.size(); ++index) {
    const float pace =
        (index == weights.high ? weights.highPace : 0) + (index == weights.low ? 1 - weights.highPace : 0);
    const BlendedClip& clip = playback.blend[index];
    phase += (clip.seconds + ahead * weights.rate * pace) * LapsPerSecond(*skeleton, clip.clip);
  }
  const auto timeOf = [&](std::size_t index, float weight) {
    ClipTime at = own;
    at.clip = playback.blend[index].clip;
    at.weight = weight;
    at.inLengths = !IsStanding(playback, index);
    if (at.inLengths) at.time = phase + playback.blend[index].start;
    return at;
  };
  const ClipTime low = timeOf(weights.low, 1 - weights.highWeight);
  const ClipTime high = timeOf(weights.high, weights.highWeight);
  return high.weight >= low.weight ? PlaybackClips{high, low} : PlaybackClips{low, high};
}

void Advance(Playback& playback, float dt) {
  playback.at.time += dt * playback.rate;
  if (playback.blend.empty() || dt == 0) return;
  const BlendWeights weights = WeightsOf(playback);
  playback.blend[weights.low].seconds += dt * weights.rate * (1 - weights.highPace);
  playback.blend[weights.high].seconds += dt * weights.rate * weights.highPace;
  playback.value = MoveToward(playback.value, playback.wantedValue, playback.valueSpeed * dt);
  NameMainClip(playback);
}

void NameMainClip(Playback& playback) {
  const BlendWeights weights = WeightsOf(playback);
  playback.at.clip = playback.blend[weights.highWeight >= 0.5f ? weights.high : weights.low].clip;
}

float WeightOf(const AnimationLayer& layer, std::size_t playback, float fadeElapsed) {
  const float share = layer.fade > 0 ? std::clamp(fadeElapsed / layer.fade, 0.0f, 1.0f) : 1;
  const float eased = share * share * (3 - 2 * share);
  return layer.playbacks[playback].at.weight * (1 - eased) + (playback == 0 ? eased : 0);
}

double LapsOf(const ClipTime& at, float clipSeconds) {
  if (at.inLengths) return at.time;
  return clipSeconds > 0 ? at.time / clipSeconds : 1;
}

}  // namespace butai::detail
