#include "perception/perception_system.hpp"

#include <cmath>
#include <string>

#include "butai/stage/perception.hpp"
#include "last_noise.hpp"
#include "world/debug_draw.hpp"

namespace butai::detail {
namespace {

void DrawHorizontalRing(DrawList& list, Vec3 center, float radius, Color color) {
  constexpr int kSegments = 32;
  const auto point = [&](int i) {
    return center + Yaw(2 * kPi * static_cast<float>(i) / kSegments) * Vec3(0, 0, radius);
  };
  for (int i = 0; i < kSegments; ++i) list.AddLine(point(i), point(i + 1), color, 2);
}

void DrawClue(DrawList& list, Vec3 eye, const Clue& clue, const std::string& verb, Color color) {
  const long tenths = std::lround(clue.age * 10);
  AddArrow(list, eye, clue.position, color.WithAlpha(0.7f));
  DrawHorizontalRing(list, clue.position, 0.3f, color);
  list.AddLabel(clue.position + kUp * 0.4f,
                verb + " " + std::to_string(tenths / 10) + "." + std::to_string(tenths % 10) + " s ago",
                {.color = color, .size = 15});
}

void DrawCone(DrawList& list, Vec3 eye, const Perception& perception) {
  const Color color = perception.SeesTarget() ? colors::kRed : colors::kYellow;
  Vec3 previous = eye;
  for (const Vec3 point : perception.SightOutline(32)) {
    list.AddLine(eye, point, color.WithAlpha(0.25f), 1);
    list.AddLine(previous, point, color, 2);
    previous = point;
  }
  list.AddLine(previous, eye, color, 2);
  if (perception.options.closeRange > 0) DrawHorizontalRing(list, eye, perception.options.closeRange, color);
}

// What an object can see, what it remembers, and any noise that it has just made.
void DrawSenses(const GameObject& object, DrawList& list) {
  if (const auto* noise = object.FindComponent<LastNoise>()) {
    const float age = static_cast<float>(object.GetStage().TickCount() - noise->tick) * object.GetStage().TickLength();
    if (age < 1) DrawHorizontalRing(list, noise->position, noise->range, colors::kPurple.WithAlpha(1 - age));
  }

  const auto* perception = object.FindComponent<Perception>();
  if (perception == nullptr || !perception->enabled) return;
  const Vec3 eye = object.DrawnTransform().position + kUp * perception->options.eyeHeight;
  DrawCone(list, eye, *perception);
  if (const auto seen = perception->LastSeen()) DrawClue(list, eye, *seen, "seen", colors::kOrange);
  if (const auto heard = perception->LastHeard()) DrawClue(list, eye, *heard, "heard", colors::kPurple);
}

}  // namespace

std::vector<Overlay> PerceptionSystem::Overlays() const { return {{"Senses", ForEachObject<DrawSenses>, true}}; }

}  // namespace butai::detail
