#include "light_clusters.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace butai::render {
namespace {

// A light is taken to be larger by this fraction of its range and distance, which covers the rounding of the shader.
constexpr float kClusterSlack = 1e-3f;

struct LightSphere {
  Vec3 center;  // in the view's axes
  float radius;
};

void AddToMask(LightMask& mask, std::size_t light) { mask[light / 32] |= 1U << light % 32; }

// The columns or the rows. Each lies between two planes through the eye, so a light may be beside or behind the eye.
void FillStrips(std::span<LightMask> strips, int axis, float slope, std::span<const LightSphere> spheres) {
  const auto normalOf = [&](std::size_t edge) {
    return Normalize(Vec2{1, slope * (1 - 2 * static_cast<float>(edge) / static_cast<float>(strips.size()))});
  };
  for (std::size_t strip = 0; strip < strips.size(); ++strip) {
    const Vec2 low = normalOf(strip), high = normalOf(strip + 1);
    for (std::size_t i = 0; i < spheres.size(); ++i) {
      const Vec2 center{spheres[i].center[axis], spheres[i].center.z};
      if (Dot(center, low) > -spheres[i].radius && Dot(center, high) < spheres[i].radius) AddToMask(strips[strip], i);
    }
  }
}

int SliceOf(float distance) {
  const float slice = 2 * std::log2(std::max(distance, 1.0f)) * LightClusters::kSlicesPerOctave;
  return std::min(static_cast<int>(slice), LightClusters::kSlices - 1);
}

}  // namespace

LightClusters::LightClusters(std::span<const PointLight> lights, const Viewpoint& view) {
  std::vector<LightSphere> spheres;
  for (const PointLight& light : lights) {
    const float distance = Length(light.offset), radius = light.range + (light.range + distance) * kClusterSlack;
    const int last = SliceOf(distance + radius);
    for (int slice = SliceOf(distance - radius); slice <= last; ++slice) AddToMask(slices[slice], spheres.size());
    spheres.push_back({view.axes.ToLocal(light.offset), radius});
  }
  FillStrips(columns, 0, view.slope.x, spheres);
  FillStrips(rows, 1, view.slope.y, spheres);
}

int LightClusters::MostLightsOnAPixel() const {
  int most = 0;
  for (const LightMask& row : rows) {
    for (const LightMask& column : columns) {
      int count = 0;
      for (std::size_t word = 0; word < row.size(); ++word) {
        if (const std::uint32_t shared = row[word] & column[word]; shared != 0) count += std::popcount(shared);
      }
      most = std::max(most, count);
    }
  }
  return most;
}

}  // namespace butai::render
