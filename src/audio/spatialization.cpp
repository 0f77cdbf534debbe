#include "spatialization.hpp"

#include <algorithm>
#include <cmath>

namespace butai::audio {
namespace {

// A sound on only one side is unpleasant in headphones.
constexpr float kMaxPan = 0.9f;
// Times the sine of the angle to the sound. Above 1, so that a sound at the edge of the screen is clearly on that side.
constexpr float kPanPerSine = 1.4f;
// The fraction of its range within which a sound is at full volume.
constexpr float kFullVolumeFraction = 0.1f;
// Nearer than this, in metres, the pan moves to the centre, so that a passing sound doesn't jump from side to side.
constexpr float kPanFadeDistance = 1;

// The camera may be far above the player, so distance is measured to the segment from its eye to its target.
float DistanceToViewSegment(Vec3 position, const Camera& camera) {
  const Vec3 segment = camera.target - camera.eye;
  const float along = Dot(position - camera.eye, segment) / std::max(LengthSquared(segment), 1e-6f);
  return Distance(position, camera.eye + segment * std::clamp(along, 0.0f, 1.0f));
}

}  // namespace

Gains GainsOf(const detail::SoundSource& source, const Camera& camera) {
  if (!source.position) return {source.volume, source.volume};
  const float rangeFraction = DistanceToViewSegment(*source.position, camera) / source.range;
  if (!(rangeFraction < 1)) return {};
  const float nearness = std::min(1.0f, (1 - rangeFraction) / (1 - kFullVolumeFraction));
  const float gain = source.volume * nearness * nearness;

  const Vec3 right = camera.Right();
  const Vec3 offset = *source.position - camera.eye;
  const float pan =
      std::clamp(kPanPerSine * Dot(offset, right) / std::max(Length(offset), kPanFadeDistance), -kMaxPan, kMaxPan);
  return {gain * std::min(1.0f, 1 - pan), gain * std::min(1.0f, 1 + pan)};
}

}  // namespace butai::audio
