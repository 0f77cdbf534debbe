#include "motion.hpp"

#include <algorithm>

namespace art {

float Wave(float t, float cycles, float lag) { return Sin(2 * kPi * (t * cycles - lag)); }

float Ramp(float t, float from, float to) {
  const float x = std::clamp((t - from) / (to - from), 0.0f, 1.0f);
  return x * x * (3 - 2 * x);
}

Pose Mix(Pose from, const Pose& to, float t) {
  for (std::size_t i = 0; i < from.turn.size(); ++i) from.turn[i] = Lerp(from.turn[i], to.turn[i], t);
  from.shift = Lerp(from.shift, to.shift, t);
  return from;
}

// The head is tipped back, so that a camera above still sees the face.
Pose Standing(float t) {
  Pose pose;
  pose.shift.y = 0.008f * Wave(t);
  pose.turn[Chest] = {2 * Wave(t), 0, 0};
  pose.turn[Head] = {-10 + 2 * Wave(t, 1, 0.15f), 0, 0};
  pose.turn[ArmL] = {-12, 0, 16 + 3 * Wave(t)};
  pose.turn[ArmR] = {-25, -12, -16 - 3 * Wave(t)};
  pose.turn[HandR] = {-10, 0, 0};
  pose.turn[LegL] = {0, 10, 3};
  pose.turn[LegR] = {0, -10, -3};
  pose.turn[Tail] = {8 + 5 * Wave(t, 1, 0.3f), 0, 0};
  return pose;
}

Pose Slashing(float sweep) {
  Pose pose = Standing(0);
  pose.shift = {0, -0.03f, 0.05f * sweep};
  pose.turn[Hips] = {5 + 5 * sweep, 22 * sweep, 0};
  pose.turn[Chest] = {0, 32 * sweep, 0};
  pose.turn[Head] = {-12, -38 * sweep, 0};
  pose.turn[ArmR] = {-92 + 10 * sweep, 52 * sweep - 8, 0};
  pose.turn[HandR] = {80, 0, 0};
  pose.turn[ArmL] = {25 * sweep, 0, 40};
  pose.turn[LegL] = {22 * sweep, 0, 8};
  pose.turn[LegR] = {-28 * sweep, 0, -8};
  pose.turn[Tail] = {45, 0, -25 * sweep};
  return pose;
}

namespace {

Pose Striding(float t, float vigour) {
  Pose pose = Standing(0);
  const float step = Wave(t) * vigour;
  pose.shift.y = 0.07f * vigour * Wave(t) * Wave(t);
  pose.turn[Hips] = {12 * vigour * vigour, 0, 3 * step};
  pose.turn[Chest] = {0, 12 * step, 0};
  pose.turn[Head] = {-10 - 10 * vigour, -9 * step, 0};
  pose.turn[LegL] = {-58 * step, 0, 0};
  pose.turn[LegR] = {58 * step, 0, 0};
  pose.turn[ArmL].x = 50 * step - 10;
  pose.turn[ArmR].x = -28 * step - 25;
  pose.turn[Tail] = {55 * vigour + 12 * Wave(t, 2), 0, 10 * step};
  return pose;
}

Pose Looking(float t) {
  Pose pose = Standing(t);
  pose.turn[Head].y = 22 * Wave(t, 2);
  pose.turn[ArmL] = {-140, -35, 0};
  return pose;
}

Pose WindingUp(float t) {
  Pose raised = Slashing(-1.15f);
  raised.turn[Hips].x = -12;
  raised.turn[ArmR].x = -135 + 4 * Wave(t, 5);
  raised.turn[HandR].x = 55;
  return Mix(Standing(0), raised, Ramp(t, 0, 0.55f));
}

Pose Rolling(float t) {
  Pose tucked;
  tucked.shift.y = 0.28f;
  tucked.turn[Chest].x = tucked.turn[Head].x = 40;
  tucked.turn[LegL].x = tucked.turn[LegR].x = tucked.turn[ArmL].x = tucked.turn[ArmR].x = -75;
  Pose pose = Mix(Standing(0), tucked, Ramp(t, 0, 0.2f) - Ramp(t, 0.75f, 1));
  pose.turn[Hips].x = 360 * t;
  return pose;
}

Pose Reeling() {
  Pose pose = Standing(0);
  pose.turn[Hips].x = -22;
  pose.turn[Head].x = -25;
  pose.turn[ArmL] = {-40, 0, 75};
  pose.turn[ArmR] = {-40, 0, -75};
  pose.turn[LegL].x = -30;
  return pose;
}

Pose Falling(float t, float drop) {
  Pose lying = Reeling();
  lying.shift.y = -drop;
  lying.turn[Hips].x = -88;
  lying.turn[Head] = {12, 30, 0};
  lying.turn[ArmL].x = lying.turn[ArmR].x = lying.turn[Tail].x = 0;
  lying.turn[HandR].x = 90;
  lying.turn[LegL] = {0, 0, 20};
  lying.turn[LegR] = {0, 0, -20};
  Pose pose = Mix(Reeling(), lying, Ramp(t, 0.05f, 0.6f));
  pose.shift.y += t < 0.6f ? 0.3f * Wave(t / 0.6f, 0.5f) : 0.05f * Wave((t - 0.6f) / 0.4f, 0.5f);
  return pose;
}

Pose Cheering(float t) {
  Pose pose = Standing(t);
  const float hop = std::max(Wave(t), 0.0f);
  pose.shift.y = 0.22f * hop;
  pose.turn[ArmR] = {0, 0, -125 - 20 * hop};
  pose.turn[HandR].x = 80;
  pose.turn[ArmL].z = 50 + 60 * hop;
  pose.turn[LegL].x = 30 * hop;
  pose.turn[Tail].x = 25 - 20 * Wave(t, 1, 0.1f);
  return pose;
}

}  // namespace

Figure MakeSkeleton(const Physique& physique) {
  const Vec3 mirror{-1, 1, 1};
  const float drop = physique.hip.y - physique.depth;
  return {.joints = {{"hips", -1, kUp * physique.hip.y},
                     {"chest", Hips, kUp * Lerp(physique.hip.y, physique.neck, 0.3f)},
                     {"head", Chest, kUp * physique.neck},
                     {"arm.l", Chest, physique.shoulder},
                     {"arm.r", Chest, physique.shoulder * mirror},
                     {"hand.r", ArmR, physique.hand * mirror},
                     {"leg.l", Hips, physique.hip},
                     {"leg.r", Hips, physique.hip * mirror},
                     {"tail", Chest, {0, physique.shoulder.y, -physique.depth}}},
          .clips = {{"Idle", 2, Standing},
                    {"Walk", 0.7f, [](float t) { return Striding(t, 0.55f); }},
                    {"Run", 0.45f, [](float t) { return Striding(t, 1); }},
                    {"Look", 2.4f, Looking},
                    {"WindUp", 0.5f, WindingUp},
                    {"Swing", 0.25f, [](float t) { return Slashing(2 * t - 1); }},
                    {"Roll", 0.4f, Rolling},
                    {"Hit", 0.4f, [](float t) { return Mix(Reeling(), Standing(0), Ramp(t, 0.4f, 1)); }},
                    {"Die", 0.8f, [drop](float t) { return Falling(t, drop); }},
                    {"Cheer", 0.8f, Cheering}}};
}

}  // namespace art
