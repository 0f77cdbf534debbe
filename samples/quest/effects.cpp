#include "effects.hpp"

#include <algorithm>
#include <cmath>

namespace quest {
namespace {

constexpr float kAboveGround = 0.05f;

struct Rim {
  float radius;
  Color color;
};

// The band between two level arcs.
void DrawArc(DrawList& list, Vec3 center, float fromHeading, float toHeading, Rim inner, Rim outer) {
  const int steps = 1 + static_cast<int>(std::abs(toHeading - fromHeading) * 7);
  Vec3 a = Yaw(fromHeading) * Vec3(0, 0, 1);
  for (int step = 1; step <= steps; ++step) {
    const Vec3 b =
        Yaw(Lerp(fromHeading, toHeading, static_cast<float>(step) / static_cast<float>(steps))) * Vec3(0, 0, 1);
    list.AddTriangle(center + a * inner.radius, center + a * outer.radius, center + b * outer.radius, inner.color,
                     outer.color, outer.color);
    list.AddTriangle(center + a * inner.radius, center + b * outer.radius, center + b * inner.radius, inner.color,
                     outer.color, inner.color);
    a = b;
  }
}

float RightOf(const Transform& fighter) { return HeadingOf(fighter.rotation * Vec3(0, 0, 1)) - kPi / 2; }

}  // namespace

void Sparks(Stage& stage, Vec3 at) {
  ParticleStyle sparks = particles::Sparks();
  sparks.count = 12;
  sparks.lightRange = 0;  // A melee would flicker.
  AddBurst(stage, sparks, at);
  AddBurst(stage,
           {.count = 1,
            .life = 0.16f,
            .speed = 0,
            .variation = 0,
            .startSize = 1.0f,
            .endSize = 0.4f,
            .image = "star.png",
            .additive = true,
            .spin = 1},
           at + kUp * 0.2f);
}

void Stars(Stage& stage, Vec3 at) {
  AddBurst(stage,
           {.count = 18,
            .life = 0.9f,
            .speed = 6,
            .cone = 1.5f,
            .gravity = {0, -3, 0},
            .drag = 3,
            .startSize = 0.6f,
            .endSize = 0.05f,
            .startColor = Color::Hex(0xFFF6C0),
            .endColor = colors::kYellow,
            .image = "star.png",
            .additive = true,
            .spin = 5},
           at);
}

void Smoke(Stage& stage, Vec3 at) {
  AddBurst(stage,
           {.count = 6,
            .life = 0.55f,
            .speed = 3,
            .radius = 0.2f,
            .gravity = {0, 3, 0},
            .drag = 5,
            .startSize = 0.5f,
            .endSize = 0.9f,
            .startColor = Color::Hex(0xD8C0FF).WithAlpha(0.6f),
            .endColor = colors::kPurple.WithAlpha(0)},
           at);
}

void Shards(Stage& stage, Vec3 at) {
  const Color clay = Color::Hex(0xD98A56);
  AddBurst(stage,
           {.count = 16,
            .life = 0.7f,
            .speed = 4.5f,
            .cone = 1,
            .radius = 0.2f,
            .gravity = {0, -14, 0},
            .startSize = 0.3f,
            .startColor = clay,
            .endColor = clay},
           at);
  Dust(stage, at, false);
}

void Dust(Stage& stage, Vec3 at, bool isMuddy) {
  const Color color = isMuddy ? Color::Hex(0x3E2816) : Color::Hex(0xE8E0D0).WithAlpha(0.45f);
  AddBurst(stage,
           {.count = isMuddy ? 8 : 3,
            .life = 0.45f,
            .speed = isMuddy ? 3.0f : 0.8f,
            .cone = 1,
            .radius = 0.15f,
            .gravity = {0, isMuddy ? -10 : 0, 0},
            .startSize = 0.25f,
            .endSize = isMuddy ? 0.15f : 0.55f,
            .startColor = color,
            .endColor = color.WithAlpha(0)},
           at + kUp * 0.15f);
}

float Swell(double time, float period) { return Sin(2 * kPi * static_cast<float>(std::fmod(time / period, 1))); }

bool IsNearView(const DrawList& list, Vec3 point, float margin) {
  return Distance(point, list.camera.target) < 1.2f * Distance(list.camera.eye, list.camera.target) + margin;
}

void DrawFlame(DrawList& list, Vec3 at, float size, double time) {
  time += 10 + at.x * at.x + at.z * at.z;  // So that no two flicker alike, and none is seen to start.
  const ParticleStyle flame{
      .rate = 18,
      .life = 0.6f,
      .speed = 0.7f,
      .cone = 0.4f,
      .radius = 0.07f,
      .gravity = {0, 1.2f, 0},
      .startSize = 0.45f,
      .endSize = 0.1f,
      .startColor = Color::Hex(0xFFB030),
      .endColor = Color::Hex(0xFF3810).WithAlpha(0.3f),
      .fadeIn = 0.1f,
  };
  DrawStream(list, flame.Scaled(size), at, time);
  DrawStream(list, flame.Scaled(size * 0.6f).Colored(Color::Hex(0xFFF4B0)), at + kUp * (0.1f * size), time);
  const float flicker = 0.85f + 0.08f * Swell(time, 0.37f) + 0.06f * Swell(time, 0.23f);
  list.AddGlow(at + kUp * 0.2f, 1.5f * size, colors::kOrange.WithAlpha(0.25f * flicker));
  list.AddLight(at + kUp * 0.6f, 3 + 2.5f * size, Color::Hex(0xFFB060).WithAlpha(flicker));
}

void DrawRing(DrawList& list, Vec3 center, float radius, float width, float part, Color color) {
  if (part <= 0) return;
  DrawArc(list, Flatten(center) + kUp * kAboveGround, kPi, kPi - 2 * kPi * part, {radius - width, color},
          {radius, color});
}

void DrawSight(DrawList& list, Vec3 eye, const std::vector<Vec3>& outline, Color color) {
  const auto onGround = [](Vec3 point) { return Flatten(point) + kUp * kAboveGround; };
  const Color faint = color.WithAlpha(0.24f);
  for (std::size_t i = 1; i < outline.size(); ++i) {
    list.AddTriangle(onGround(eye), onGround(outline[i - 1]), onGround(outline[i]), color.WithAlpha(0.6f), faint,
                     faint);
    list.AddLine(onGround(outline[i - 1]), onGround(outline[i]), color.WithAlpha(0.8f), 2);
  }
}

void DrawWarning(DrawList& list, const Transform& fighter, float reach, float progress) {
  const Vec3 foot = Flatten(fighter.position) + kUp * kAboveGround;
  const float right = RightOf(fighter);
  const Color red = Color::Hex(0xFF2A20);
  DrawArc(list, foot, right, right + kPi, {0, red.WithAlpha(0.1f)}, {reach, red.WithAlpha(0.3f)});
  DrawArc(list, foot, right, right + kPi, {0, red.WithAlpha(0.1f)},
          {reach * std::min(progress, 1.0f), red.WithAlpha(0.6f)});
}

void DrawTrail(DrawList& list, const Transform& fighter, float reach, float progress) {
  constexpr int kPieces = 8;
  const float tip = kPi * std::min(progress + 0.1f, 1.0f), tail = std::max(tip - 2.2f, 0.0f);
  for (int piece = 0; piece < kPieces; ++piece) {
    const float from = static_cast<float>(piece) / kPieces, to = from + 1.0f / kPieces;
    DrawArc(list, fighter.position, RightOf(fighter) + Lerp(tail, tip, from), RightOf(fighter) + Lerp(tail, tip, to),
            {reach * (0.9f - 0.5f * to), colors::kCyan.WithAlpha(0)}, {reach, colors::kWhite.WithAlpha(to)});
  }
}

}  // namespace quest
