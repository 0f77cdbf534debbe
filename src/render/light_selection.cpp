#include "light_selection.hpp"

#include <algorithm>
#include <functional>

namespace butai::render {
namespace {

// The limits within which the shader's arithmetic holds. A smaller light would light nothing.
constexpr float kMinLightRange = 1e-3f;
constexpr float kMaxLightRange = 1e15f;
constexpr float kMaxLightColor = 1e4f;
// A light has half its priority when it reaches into the view by these fractions of its range and of its distance.
constexpr float kEntryPerRange = 0.1f;
constexpr float kEntryPerDistance = 0.005f;
// The first light in the list has this much more priority than the last. That breaks the ties in a ring or a heap of
// equal lights, which would otherwise all fade at once.
constexpr float kListOrderBonus = 0.5f;
// A light's rank is measured against lights this many places apart, which smooths it where two change places.
constexpr std::size_t kRankWindow = 16;

// Highest for a light that is large and near the target. It is 0 at the edge of the view, so that one that comes into
// view starts last and displaces no other at once.
float PriorityOf(const PointLight& light, const Viewpoint& view, std::size_t listSize) {
  const Vec3 local = view.axes.ToLocal(light.offset);
  const float outside =
      std::max({view.nearPlane - local.z, (std::abs(local.x) - local.z * view.slope.x) / view.secant.x,
                (std::abs(local.y) - local.z * view.slope.y) / view.secant.y});
  const float inside = std::max(light.range - outside, 0.0f);
  const float entry = inside / (inside + kEntryPerRange * light.range + kEntryPerDistance * Length(local));
  const float size = light.range / (light.range + Distance(local, Vec3{0, 0, view.targetDistance}));
  const float order = 1 + kListOrderBonus * (1 - static_cast<float>(light.index) / static_cast<float>(listSize));
  const float priority = entry * size * order;
  return priority > 0 ? priority : 0;
}

// Falls from 1 to 0 between the ranks of kFullStrengthLights and kMaxLights. The rank itself would jump, but the nth
// highest priority is continuous, whichever light has it.
float WeightOf(float priority, const std::vector<float>& highestFirst) {
  constexpr std::size_t kFirst = kFullStrengthLights - 1, kLast = kMaxLights - kRankWindow;
  float sum = 0;
  for (std::size_t rank = kFirst; rank <= kLast; ++rank) {
    const float high = highestFirst[rank], low = highestFirst[rank + kRankWindow];
    sum += priority >= high ? 1 : priority > low ? (priority - low) / (high - low) : 0;
  }
  // Smoothstep, as the eye is most sensitive to the first light in the dark.
  const float mean = sum / (kLast - kFirst + 1);
  return mean * mean * (3 - 2 * mean);
}

std::vector<PointLight> FadeByPriority(const std::vector<PointLight>& lights, const Viewpoint& view,
                                       std::size_t listSize) {
  std::vector<std::pair<float, std::size_t>> ranking;
  ranking.reserve(lights.size());
  for (const PointLight& light : lights) ranking.emplace_back(PriorityOf(light, view, listSize), ranking.size());
  const std::size_t ranked = std::min(lights.size(), kMaxLights + 1);
  std::partial_sort(ranking.begin(), ranking.begin() + static_cast<std::ptrdiff_t>(ranked), ranking.end(),
                    std::greater());
  std::vector<float> priorities(kMaxLights + 1, 0.0f);
  for (std::size_t rank = 0; rank < ranked; ++rank) priorities[rank] = ranking[rank].first;
  std::vector<PointLight> kept;
  for (std::size_t rank = 0; rank < std::min(ranked, kMaxLights); ++rank) {
    kept.push_back(lights[ranking[rank].second]);
    kept.back().weight = WeightOf(priorities[rank], priorities);
  }
  return kept;
}

}  // namespace

std::vector<PointLight> SelectLights(const DrawList& list, const Viewpoint& view) {
  std::vector<PointLight> lights;
  for (std::size_t index = 0; index < list.Lights().size(); ++index) {
    const DrawList::Light& light = list.Lights()[index];
    const Vec3 offset = light.position - view.eye, srgb{light.color.r, light.color.g, light.color.b};
    const Vec3 color = srgb * srgb * light.color.a;
    if (!(light.range > kMinLightRange && light.color.a > 0 && IsFinite(color))) continue;
    const float range = std::min(light.range, kMaxLightRange);
    if (!(LengthSquared(offset) < Viewpoint::kMaxSquaredDistance && view.Sees(offset, range))) continue;
    const auto limited = [](float part) { return std::min(part, kMaxLightColor); };
    lights.push_back({offset, range, {limited(color.x), limited(color.y), limited(color.z)}, 1, index});
  }
  if (lights.size() <= kFullStrengthLights) return lights;
  return FadeByPriority(lights, view, list.Lights().size());
}

}  // namespace butai::render
