// Rough ground of any number of triangles, in each format.
#include <cmath>
#include <cstdint>

#include "butai/math/random.hpp"
#include "files.hpp"

namespace butai::bench {
namespace {

struct Terrain {
  std::vector<float> positions;
  std::vector<std::uint32_t> indices;
};

Terrain MakeTerrain(int triangles) {
  const auto side = static_cast<std::uint32_t>(std::ceil(std::sqrt(triangles / 2.0))) + 1;
  Random random(1);
  Terrain terrain;
  for (std::uint32_t z = 0; z < side; ++z) {
    for (std::uint32_t x = 0; x < side; ++x) {
      terrain.positions.insert(terrain.positions.end(), {static_cast<float>(x), random.Float(), static_cast<float>(z)});
      const std::uint32_t at = z * side + x;
      if (x > 0 && z > 0)
        terrain.indices.insert(terrain.indices.end(), {at, at - side, at - 1, at - 1, at - side, at - side - 1});
    }
  }
  terrain.indices.resize(3 * static_cast<std::size_t>(triangles));
  return terrain;
}

template <class T>
std::string BytesOf(const std::vector<T>& numbers) {
  return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(T)};
}

std::string TerrainAsGlb(int triangles) {
  const Terrain terrain = MakeTerrain(triangles);
  const std::string positions = BytesOf(terrain.positions), indices = BytesOf(terrain.indices);
  const std::size_t size = positions.size() + indices.size();
  std::string json = R"({"asset":{"version":"2.0"},"nodes":[{"mesh":0}],)"
                     R"("meshes":[{"primitives":[{"attributes":{"POSITION":0},"indices":1}]}],)";
  json += R"("buffers":[{"byteLength":)" + std::to_string(size) + "}],";
  json += R"("bufferViews":[{"buffer":0,"byteLength":)" + std::to_string(size) + "}],";
  json += R"("accessors":[{"bufferView":0,"componentType":5126,"type":"VEC3","count":)" +
          std::to_string(terrain.positions.size() / 3);
  json += R"(},{"bufferView":0,"componentType":5125,"type":"SCALAR","count":)" + std::to_string(terrain.indices.size());
  json += R"(,"byteOffset":)" + std::to_string(positions.size()) + "}]}";
  json.append((4 - json.size() % 4) % 4, ' ');
  const auto word = [](std::size_t value) { return BytesOf(std::vector{static_cast<std::uint32_t>(value)}); };
  return "glTF" + word(2) + word(28 + json.size() + size) + word(json.size()) + "JSON" + json + word(size) +
         std::string("BIN\0", 4) + positions + indices;
}

std::string TerrainAsObj(int triangles) {
  const Terrain terrain = MakeTerrain(triangles);
  std::string text;
  const auto addLines = [&](const char* keyword, const auto& numbers, auto first) {
    for (std::size_t i = 0; i < numbers.size(); ++i)
      text.append(i % 3 == 0 ? keyword : " ").append(std::to_string(numbers[i] + first)).append(i % 3 == 2 ? "\n" : "");
  };
  addLines("v ", terrain.positions, 0.0f);
  addLines("f ", terrain.indices, 1U);
  return text;
}

}  // namespace

const std::vector<Format> kMeshFormats{{"glTF binary", "a.glb", TerrainAsGlb}, {"OBJ", "a.obj", TerrainAsObj}};

}  // namespace butai::bench
