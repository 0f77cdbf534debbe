// Particles are never stored: each is worked out from its number and its age when it is drawn. So they cost a tick
// nothing, rewind exactly, and never change a game's random numbers.
#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "butai/math/scalar.hpp"
#include "butai/stage/stage.hpp"

namespace butai {

struct ParticleStyle {
  /// Of a burst.
  int count = 24;
  /// Of an emitter or a stream, each second.
  float rate = 30;
  /// In seconds.
  float life = 1;
  float speed = 1;
  /// Each particle's life, speed and size are smaller by up to this part.
  float variation = 0.4f;
  /// An emitter turns it with its object.
  Vec3 direction = kUp;
  /// The widest angle from `direction`; pi is every way.
  float cone = kPi;
  /// Of the ball in which they start.
  float radius = 0;
  /// Any steady pull, in metres a second squared: down for chips, up for smoke, sideways for wind.
  Vec3 gravity{};
  /// How fast speed dies away, each second.
  float drag = 0;
  float startSize = 0.2f;
  float endSize = 0.2f;
  Color startColor = colors::kWhite;
  Color endColor = colors::kWhite.WithAlpha(0);
  /// The part of its life over which it appears.
  float fadeIn = 0;
  /// Without one it is a soft disc.
  AssetName image{};
  /// Adds light, as fire does, where otherwise it covers, as smoke does.
  bool additive = false;
  /// The fastest that an image turns either way, in radians a second. Above 0, each also starts at any angle.
  float spin = 0;
  /// Draws a line along the last so many seconds of each flight.
  float streak = 0;
  /// If above 0, the particles together light what is within so many metres.
  float lightRange = 0;

  /// The same effect, `factor` times as large.
  [[nodiscard]] ParticleStyle Scaled(float factor) const;
  /// The same effect in another colour, which keeps its alphas.
  [[nodiscard]] ParticleStyle Colored(Color color) const;
};

/// Styles to use or start from, each about a metre across. Any of them can be a burst or a stream.
namespace particles {
ParticleStyle Sparks();
ParticleStyle Dust();
ParticleStyle Smoke();
ParticleStyle Fire();
}  // namespace particles

namespace detail {
// By this time, so many particles had left a source, which was then here.
struct EmitterSample {
  double time = 0;
  double emitted = 0;
  Vec3 position{};
  Vec3 direction{};
};
}  // namespace detail

/// Sets off `style.count` particles at once. They need no owner, and last until they die or the scene ends.
void AddBurst(Stage& stage, const ParticleStyle& style, Vec3 position);

/// A steady source on an object. Particles stay behind as it moves, and live out their lives after it has gone.
class Emitter : public Behaviour {
 public:
  explicit Emitter(const ParticleStyle& particleStyle, Vec3 within = {}) : style(particleStyle), offset(within) {}

  void OnLateUpdate(float dt) override;
  void OnDestroy() override;
  void OnDraw(DrawList& list) const override;

  /// `rate` and `direction` are for particles still to come. The rest restyles the living too.
  ParticleStyle style;
  /// From the object's centre, turning with it.
  Vec3 offset;

 private:
  std::vector<detail::EmitterSample> samples_;
};

/// For OnDraw, with no state at all: a burst that was set off `age` seconds ago. Each seed gives another.
void DrawBurst(DrawList& list, const ParticleStyle& style, Vec3 position, double age, std::uint64_t seed = 0);
/// The same for a steady source that started `age` seconds ago and emits for `duration`.
void DrawStream(DrawList& list, const ParticleStyle& style, Vec3 position, double age,
                double duration = std::numeric_limits<double>::infinity(), std::uint64_t seed = 0);

}  // namespace butai
