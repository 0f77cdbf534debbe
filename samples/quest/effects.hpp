// Particles, and marks on the ground. None of them changes the game.
#pragma once

#include "rules.hpp"

namespace quest {

void Sparks(Stage& stage, Vec3 at);
void Stars(Stage& stage, Vec3 at);
void Smoke(Stage& stage, Vec3 at);
void Shards(Stage& stage, Vec3 at);
void Dust(Stage& stage, Vec3 at, bool isMuddy);

// Goes smoothly between -1 and 1, once in each period.
float Swell(double time, float period);
// False for what is too far from the camera's target to be worth drawing.
bool IsNearView(const DrawList& list, Vec3 point, float margin = 0);

// A torch's flame has a size of 1.
void DrawFlame(DrawList& list, Vec3 at, float size, double time);
// `part` of a ring on the ground, clockwise from the north.
void DrawRing(DrawList& list, Vec3 center, float radius, float width, float part, Color color);
void DrawSight(DrawList& list, Vec3 eye, const std::vector<Vec3>& outline, Color color);
// For the half circle that a blade sweeps. `progress` is from 0 to 1.
void DrawWarning(DrawList& list, const Transform& fighter, float reach, float progress);
void DrawTrail(DrawList& list, const Transform& fighter, float reach, float progress);

}  // namespace quest
