#include "placing.hpp"

#include <algorithm>
#include <cmath>

namespace butai::audio {
namespace {

// A sound in only one ear is unpleasant in headphones.
constexpr float kWidestPan = 0.9f;
// So that a sound at the edge of the picture is well over to that side.
constexpr float kPanPerSine = 1.4f;
// The part of its range within which a sound is at its loudest.
constexpr float kFullLoudness = 0.1f;

// A camera may hang far above the player, so all of its line of sight counts as near.
float DistanceFromSight(Vec3 position, const Camera& camera) {
  const Vec3 sight = camera.target - camera.eye;
  const float along = Dot(position - camera.eye, sight) / std::max(LengthSquared(sight), 1e-6f);
  return Distance(position, camera.eye + sight * std::clamp(along, 0.0f, 1.0f));
}

}  // namespace

Gains GainsOf(const detail::SoundSource& source, const Camera& camera) {
  if (!source.position) return {source.volume, source.volume};
  const float reach = DistanceFromSight(*source.position, camera) / source.range;
  if (!(reach < 1)) return {};
  const float nearness = std::min(1.0f, (1 - reach) / (1 - kFullLoudness));
  const float gain = source.volume * nearness * nearness;

  const Vec3 right = camera.Right();
  // Within a metre a sound closes in on the middle, and so doesn't leap from ear to ear as it passes.
  const Vec3 offset = *source.position - camera.eye;
  const float pan =
      std::clamp(kPanPerSine * Dot(offset, right) / std::max(Length(offset), 1.0f), -kWidestPan, kWidestPan);
  return {gain * std::min(1.0f, 1 - pan), gain * std::min(1.0f, 1 + pan)};
}

}  // namespace butai::audio
