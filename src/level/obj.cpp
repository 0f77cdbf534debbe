// OBJ files as levels. They have named groups, but no empty nodes and no properties.
#include <utility>

#include "assets/obj_file.hpp"
#include "formats.hpp"
#include "scene_objects.hpp"

namespace butai::level {
namespace {

static_assert(assets::kMaxObjTriangles == collision::TriangleMesh::kMaxTriangles &&
              assets::kMaxObjCoordinate == collision::TriangleMesh::kMaxCoordinate);

std::vector<std::vector<collision::Triangle>> TrianglesByGroup(const assets::ObjFile& file) {
  std::vector<std::size_t> counts(file.groups.size());
  for (const assets::ObjFile::Run& run : file.runs) counts[run.group] += (run.end - run.begin) / 3;
  std::vector<std::vector<collision::Triangle>> meshes(file.groups.size());
  const auto corner = [&](std::size_t index) { return file.positions[file.corners[index].position]; };
  for (const assets::ObjFile::Run& run : file.runs) {
    meshes[run.group].reserve(counts[run.group]);
    for (std::size_t i = run.begin; i < run.end; i += 3)
      meshes[run.group].push_back({corner(i), corner(i + 1), corner(i + 2)});
  }
  return meshes;
}

MeshScene SceneOfObj(const assets::ObjFile& file, const std::string& path, float scale) {
  MeshScene scene{.file = path, .scale = scale, .hasOrigins = false, .meshes = TrianglesByGroup(file)};
  scene.nodes.reserve(file.groups.size());
  for (const assets::ObjFile::Group& group : file.groups) {
    const auto index = static_cast<int>(scene.nodes.size());
    scene.order.push_back(index);
    scene.nodes.push_back({.parent = group.parent,
                           .world = Scaling(Vec3(scale)),
                           .mesh = scene.meshes[index].empty() ? -1 : index,
                           .object = {.name = group.name, .where = {path, group.line, 1}}});
  }
  return scene;
}

}  // namespace

void ReadObj(ReadContext& context, std::string text) {
  const std::string& path = context.level.file;
  context.level.format = "OBJ mesh";
  MeshScene scene = SceneOfObj(assets::ParseObj(text, path), path, context.options.scale);
  scene.source = std::make_shared<const assets::ModelSource>(
      assets::ModelSource{.bytes = std::move(text), .encoding = context.options.encoding});
  AddScene(context, std::move(scene));
}

}  // namespace butai::level
