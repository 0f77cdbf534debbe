#include "butai/stage/particles.hpp"

namespace butai {

ParticleStyle ParticleStyle::Scaled(float factor) const {
  ParticleStyle style = *this;
  for (float* length : {&style.speed, &style.radius, &style.startSize, &style.endSize, &style.lightRange}) {
    *length *= factor;
  }
  style.gravity *= factor;
  return style;
}

ParticleStyle ParticleStyle::Colored(Color color) const {
  ParticleStyle style = *this;
  style.startColor = color.WithAlpha(startColor.a);
  style.endColor = color.WithAlpha(endColor.a);
  return style;
}

ParticleStyle particles::Sparks() {
  return {.count = 28,
          .rate = 60,
          .life = 0.5f,
          .speed = 6,
          .variation = 0.55f,
          .cone = Radians(120),
          .gravity = {0, -9.8f, 0},
          .drag = 3,
          .startSize = 0.2f,
          .endSize = 0.06f,
          .startColor = Color::Hex(0xFFE27A),
          .endColor = Color::Hex(0xFF5A14).WithAlpha(0.25f),
          .additive = true,
          .streak = 0.04f,
          .lightRange = 3};
}

ParticleStyle particles::Dust() {
  return {.count = 16,
          .rate = 24,
          .life = 0.7f,
          .speed = 3,
          .cone = Radians(90),
          .radius = 0.1f,
          .gravity = {0, -0.5f, 0},
          .drag = 5,
          .startSize = 0.25f,
          .endSize = 0.7f,
          .startColor = Color::Hex(0xB5A184).WithAlpha(0.6f),
          .endColor = Color::Hex(0xCDBFA6).WithAlpha(0),
          .fadeIn = 0.08f};
}

ParticleStyle particles::Smoke() {
  return {.count = 18,
          .rate = 18,
          .life = 2.5f,
          .speed = 0.9f,
          .variation = 0.3f,
          .cone = Radians(25),
          .radius = 0.15f,
          .gravity = {0.12f, 0.6f, 0},
          .drag = 0.9f,
          .startSize = 0.35f,
          .endSize = 1.4f,
          .startColor = Color::Hex(0x3A3A40).WithAlpha(0.7f),
          .endColor = Color::Hex(0x8C8C94).WithAlpha(0),
          .fadeIn = 0.1f};
}

ParticleStyle particles::Fire() {
  return {.count = 40,
          .rate = 70,
          .life = 0.8f,
          .speed = 0.9f,
          .cone = Radians(18),
          .radius = 0.2f,
          .gravity = {0, 3, 0},
          .drag = 0.8f,
          .startSize = 0.65f,
          .endSize = 0.22f,
          .startColor = Color::Hex(0xFF8C24).WithAlpha(0.8f),
          .endColor = Color::Hex(0xD82810).WithAlpha(0.1f),
          .fadeIn = 0.12f,
          .additive = true,
          .lightRange = 3.5f};
}

}  // namespace butai
