#include "meshes.hpp"

#include <algorithm>
#include <cmath>

#include "assets/gltf.hpp"
#include "assets/gltf_binary.hpp"
#include "assets/mesh.hpp"
#include "assets/obj_model.hpp"
#include "assets/section.hpp"
#include "assets/skeleton.hpp"
#include "butai/level/builder.hpp"
#include "level/mesh_scene.hpp"
#include "require.hpp"

namespace butai::fuzz {
namespace {

// So that no name in the input leads to a real file.
constexpr const char* kNoFolder = "no such folder";

std::string SecondFile(std::string_view bytes) {
  const std::size_t split = bytes.find('\f');
  return std::string(split != std::string_view::npos ? bytes.substr(split + 1) : "");
}

level::Level ReadMeshLevel(const std::string& file, std::string_view bytes) {
  const std::string_view first = assets::IsGlb(bytes) ? bytes : bytes.substr(0, bytes.find('\f'));
  const level::Level level =
      level::Read(file, {.scale = bytes.size() % 4 == 0 ? 100.0f : 1.0f},
                  [&](const std::string& path) { return path == file ? std::string(first) : SecondFile(bytes); });
  Require(level.mesh != nullptr && !level.grid, "a mesh and no grid");
  for (const level::Object& object : level.objects) {
    Require(IsFinite(object.size) && IsFinite(object.degrees) && IsFinite(object.position), "finite objects");
    Require(!object.kind.empty() && !object.name.empty(), "a kind and a name for each object");
  }
  return level;
}

void BuildMeshLevel(const level::Level& level, std::size_t variant) {
  level::BuildOptions options{.mirrorX = variant % 2 == 0};
  // A map of the default size would take most of the time.
  if (variant % 16 != 0) options.map = CellMapOptions{.origin = {-8, 0, -8}, .width = 16, .height = 16};
  level::Builder builder(options);
  std::vector<std::string> kinds{"Door"};
  builder.OnMesh("Door");
  for (const level::Object& object : level.objects) {
    if (std::count(kinds.begin(), kinds.end(), object.kind) == 0) builder.On(kinds.emplace_back(object.kind), {});
  }
  Stage stage;
  builder.Build(stage, level);
}

void CheckPicture(assets::ModelData model) {
  assets::RemoveCollisionOnlyParts(model);
  const auto whole = std::make_shared<const assets::ModelData>(std::move(model));
  for (const auto& shown : {whole, assets::CutSection(whole, {.root = 1, .without = {2}})}) {
    const assets::Mesh mesh = assets::BuildMesh(*shown, {}, 0);
    for (const std::uint32_t index : mesh.indices) Require(index < mesh.vertices.size(), "indices of vertices");
    for (const assets::Vertex& vertex : mesh.vertices)
      Require(vertex.bones[0] < shown->bones.size(), "indices of bones");
    for (const assets::Mesh::Range& range : mesh.ranges) {
      Require(shown->materials.at(range.material).colorTexture.image < static_cast<int>(whole->images.size()),
              "indices of images");
    }
  }
}

// What hit shapes on joints and root motion read.
void CheckSkeleton(std::string_view bytes) {
  const std::string first(assets::IsGlb(bytes) ? bytes : bytes.substr(0, bytes.find('\f')));
  const auto read = [&](const std::string& path) { return path == "a.gltf" ? first : SecondFile(bytes); };
  const std::shared_ptr<const assets::Skeleton> skeleton = assets::ReadSkeleton("a.gltf", read).skeleton;
  const auto nodes = static_cast<int>(skeleton->nodes.size());
  for (int node = 0; node < nodes; ++node) Require(skeleton->nodes[node].parent < node, "parents first");
  for (const assets::Clip& clip : skeleton->clips) {
    Require(std::isfinite(clip.seconds) && clip.rootNode < nodes, "a length and a root for each clip");
    for (const assets::Track& track : clip.tracks) {
      const std::size_t valuesEach = track.interpolation == assets::Interpolation::CubicSpline ? 3 : 1;
      Require(track.node >= 0 && track.node < nodes && !track.times.empty() && std::ranges::is_sorted(track.times) &&
                  track.values.size() == valuesEach * track.times.size(),
              "whole tracks");
    }
  }
}

}  // namespace

void FeedObj(std::string_view bytes) {
  const level::Level level = ReadMeshLevel("a.obj", bytes);
  std::vector<std::string> warnings;
  const assets::ModelData model =
      assets::ReadObjModel({level.internal->source->bytes, {{"a.mtl", SecondFile(bytes)}}}, kNoFolder, warnings);
  std::size_t corners = 0;
  for (const assets::Part& part : model.parts) corners += part.indices.size();
  Require(corners >= 3 * level.mesh->Triangles().size(), "a picture of all that collides");
  CheckPicture(model);
  BuildMeshLevel(level, bytes.size());
}

void FeedGltf(std::string_view bytes) {
  const level::Level level = ReadMeshLevel("a.gltf", bytes);
  std::vector<std::string> warnings;
  try {
    const assets::ModelSource& source = *level.internal->source;
    CheckPicture(assets::ReadGltf(source.bytes, kNoFolder, warnings, source.buffers));
    CheckSkeleton(bytes);
  } catch (const InputError& error) {
    Require(!error.Cause().empty(), "a cause");  // Damage to what only the picture needs is no error in the level.
  }
  BuildMeshLevel(level, bytes.size());
}

}  // namespace butai::fuzz
