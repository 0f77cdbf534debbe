// Where each particle is at a given age, and how it looks.
#include "particle_drawing.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "butai/core/misuse.hpp"

namespace butai {
namespace detail {
namespace {

constexpr float kMaxParticles = 100000;

// Uniform over the cap of a sphere.
Vec3 WithinCone(Vec3 axis, float cosine, Random& random) {
  const float along = random.Float(cosine, 1);
  const float around = random.Float(0, 2 * kPi);
  const float aside = std::sqrt(std::max(0.0f, 1 - along * along));
  axis = Normalize(axis);
  if (axis == Vec3(0)) axis = kUp;
  const Vec3 right = Normalize(Cross(axis, std::abs(axis.y) < 0.9f ? kUp : Vec3(1, 0, 0)));
  return axis * along + (right * Cos(around) + Cross(axis, right) * Sin(around)) * aside;
}

// The exact solution of dv/dt = gravity - drag * v.
Vec3 Displacement(const ParticleStyle& style, Vec3 velocity, float age) {
  const float decay = style.drag * age;
  // Near 0 the closed form loses its precision, so its series is used.
  const float pulled =
      decay < 0.1f ? 0.5f - decay / 6 + decay * decay / 24 : (Exp(-decay) - 1 + decay) / (decay * decay);
  return velocity * (age * (1 - decay * pulled)) + style.gravity * (age * age * pulled);
}

class ParticleDrawer {
 public:
  ParticleDrawer(DrawList& list, const ParticleStyle& style, std::uint64_t seed)
      : list_(list), style_(style), seed_(seed), coneCosine_(Cos(std::clamp(style.cone, 0.0f, kPi))) {}

  void Draw(std::int64_t number, float age, Vec3 source, Vec3 direction) {
    Random random(seed_, static_cast<std::uint64_t>(number));
    const auto vary = [&] { return 1 - style_.variation * random.Float(); };
    const float lifeFraction = age / (style_.life * vary());
    if (!(lifeFraction >= 0 && lifeFraction < 1)) return;
    const float speed = style_.speed * vary();
    const float size = Lerp(style_.startSize, style_.endSize, lifeFraction) * vary();
    const Vec3 start = source + random.InSphere() * style_.radius;
    const Vec3 velocity = WithinCone(direction, coneCosine_, random) * speed;
    const Vec3 position = start + Displacement(style_, velocity, age);
    Color color = Lerp(style_.startColor, style_.endColor, lifeFraction);
    if (lifeFraction < style_.fadeIn) color.a *= lifeFraction / style_.fadeIn;

    if (style_.streak > 0) {
      list_.AddLine(start + Displacement(style_, velocity, std::max(age - style_.streak, 0.0f)), position, color, 2);
    }
    if (style_.additive && style_.image.IsEmpty()) {
      list_.AddGlow(position, size, color);
    } else {
      const float firstTurn = style_.spin > 0 ? random.Float(0, 2 * kPi) : 0;
      const float turn = firstTurn + random.Float(-style_.spin, style_.spin) * age;
      list_.AddBillboard(position, Vec2(size), {color, style_.image, style_.additive, turn});
    }
    strength_ += color.a;
    weightedPosition_ += position * color.a;
  }

  // One light for all. It grows, flickers and dies as they do; `full` is the strength at which it is brightest.
  void Light(float full) {
    if (!(style_.lightRange > 0 && strength_ > 0)) return;
    const Color color = Lerp(style_.startColor, style_.endColor, 0.3f).WithAlpha(std::min(strength_ / full, 1.0f));
    list_.AddLight(weightedPosition_ / strength_, style_.lightRange, color);
  }

 private:
  DrawList& list_;
  const ParticleStyle& style_;
  std::uint64_t seed_;
  float coneCosine_;
  float strength_ = 0;
  Vec3 weightedPosition_{};
};

}  // namespace

void CheckParticleStyle(const ParticleStyle& style) {
  const auto require = [](bool isMet, const char* need) {
    if (!isMet) ReportMisuse(std::string("A ParticleStyle needs ") + need + ".");
  };
  require(style.life > 0 && std::isfinite(style.life), "a finite life above 0");
  require(style.count >= 0 && style.rate >= 0, "a count and a rate of 0 or more");
  require(static_cast<float>(style.count) <= kMaxParticles && style.rate * style.life <= kMaxParticles,
          "its count, and its rate times its life, to be at most 100,000 particles");
  require(style.variation >= 0 && style.variation <= 1, "a variation from 0 to 1");
  require(style.drag >= 0, "a drag of 0 or more");
  const float rest = style.speed + style.cone + style.radius + style.drag + style.startSize + style.endSize;
  require(IsFinite(style.direction + style.gravity) && std::isfinite(rest),
          "finite numbers throughout. Look for a division by 0");
}

void DrawParticles(DrawList& list, const ParticleStyle& style, std::span<const EmitterSample> samples, double now,
                   std::uint64_t seed) {
  CheckParticleStyle(style);
  ParticleDrawer drawer(list, style, seed);
  double maxAlive = 1;
  for (std::size_t index = 1; index < samples.size(); ++index) {
    const EmitterSample& from = samples[index - 1];
    const EmitterSample& to = samples[index];
    const double count = to.emitted - from.emitted;
    const double span = to.time - from.time;
    if (!(count > 0 && to.emitted < 1e15) || to.time <= now - style.life || from.time > now) continue;
    maxAlive = std::max(maxAlive, span > 0 ? count / span * style.life / 2 : count);
    const double expired = span > 0 ? std::max(0.0, (now - style.life - from.time) / span) : 0;
    for (auto number = static_cast<std::int64_t>(std::ceil(from.emitted + count * expired));
         static_cast<double>(number) < to.emitted; ++number) {
      const double part = (static_cast<double>(number) - from.emitted) / count;
      const auto between = static_cast<float>(part);
      drawer.Draw(number, static_cast<float>(now - from.time - span * part), Lerp(from.position, to.position, between),
                  Lerp(from.direction, to.direction, between));
    }
  }
  drawer.Light(static_cast<float>(maxAlive) * 0.75f);
}

}  // namespace detail

void DrawBurst(DrawList& list, const ParticleStyle& style, Vec3 position, double age, std::uint64_t seed) {
  const detail::EmitterSample samples[] = {{0, 0, position, style.direction},
                                           {0, static_cast<double>(style.count), position, style.direction}};
  detail::DrawParticles(list, style, samples, age, seed);
}

void DrawStream(DrawList& list, const ParticleStyle& style, Vec3 position, double age, double duration,
                std::uint64_t seed) {
  const double until = std::min(age, duration);
  const detail::EmitterSample samples[] = {{0, 0, position, style.direction},
                                           {until, until * style.rate, position, style.direction}};
  detail::DrawParticles(list, style, samples, age, seed);
}

}  // namespace butai
