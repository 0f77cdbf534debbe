// Small glTF and OBJ levels, and the means to look at the stages that they give.
#pragma once

#include "assets/gltf_writer.hpp"
#include "butai/level/builder.hpp"
#include "butai/stage/mesh_collider.hpp"
#include "butai/stage/model.hpp"
#include "levels.hpp"

namespace butai::level::mesh_test {

/// Mesh 0 is a cube from (0, 0, 0) to (1, 1, 1), wound outward. It uses accessors 0 and 1.
inline test::GltfWriter Cubes(const std::string& nodes, const std::string& more = "") {
  test::GltfWriter file;
  file.Add(3, {0, 0, 0, 0, 0, 1, 0, 1, 0, 0, 1, 1, 1, 0, 0, 1, 0, 1, 1, 1, 0, 1, 1, 1});
  file.Add<std::uint16_t>(
      1, {0, 1, 3, 0, 3, 2, 4, 6, 7, 4, 7, 5, 0, 4, 5, 0, 5, 1, 2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 5, 7, 1, 7, 3});
  file.rest = "'nodes':[" + nodes + "],'meshes':[{'primitives':[{'attributes':{'POSITION':0},'indices':1}]}]" + more;
  return file;
}

/// The vertices and faces of a box.
inline std::string ObjBox(Vec3 low, Vec3 high) {
  std::string text;
  for (int corner = 0; corner < 8; ++corner) {
    const Vec3 at{(corner & 4) != 0 ? high.x : low.x, (corner & 2) != 0 ? high.y : low.y,
                  (corner & 1) != 0 ? high.z : low.z};
    text += "v " + Replace(VectorText(at), ",", " ") + '\n';
  }
  return text + "f -8 -7 -5 -6\nf -4 -2 -1 -3\nf -8 -4 -3 -7\nf -6 -5 -1 -2\nf -8 -6 -2 -4\nf -7 -3 -1 -5\n";
}

inline StageOptions Holding(const FileMap& files) {
  return {.readFile = [files](const std::string& path) {
    return files.contains(path) ? std::optional(files.at(path)) : std::nullopt;
  }};
}

inline std::vector<GameObject*> AllNamed(const Stage& stage, std::string_view name) {
  std::vector<GameObject*> objects;
  for (const Handle<> handle : stage.Objects()) {
    if (stage.Get(handle).Name() == name) objects.push_back(&stage.Get(handle));
  }
  return objects;
}

/// "low high", to the millimetre.
inline std::string BoxText(const collision::Aabb& box) {
  const auto rounded = [](Vec3 v) {
    return Vec3{std::round(v.x * 1000), std::round(v.y * 1000), std::round(v.z * 1000)} / 1000.0f;
  };
  return VectorText(rounded(box.low)) + ' ' + VectorText(rounded(box.high));
}

inline std::string PlacedBoxText(const collision::Aabb& box, const Transform& place) {
  return BoxText(collision::Bounds(collision::Shape::Box(place.Apply((box.low + box.high) / 2.0f),
                                                         (box.high - box.low) * place.scale, place.rotation)));
}

/// Where an object collides, and where it is drawn, in the world.
inline std::string SolidText(const GameObject& object) {
  return PlacedBoxText(object.GetComponent<MeshCollider>().mesh->Bounds(), object.GetComponent<Transform>());
}
inline std::string DrawnText(const GameObject& object) {
  const auto& model = object.GetComponent<Model>();
  const ModelInfo info = LoadModel(model.file);
  if (!info.isLoaded) return "placeholder";
  return PlacedBoxText({info.low * model.scale, info.high * model.scale}, object.GetComponent<Transform>());
}

/// Above 0 for a closed mesh that is wound outward.
inline float VolumeOf(const collision::TriangleMesh& mesh) {
  float volume = 0;
  for (const collision::Triangle& triangle : mesh.Triangles())
    volume += Dot(triangle.a, Cross(triangle.b, triangle.c)) / 6;
  return volume;
}

inline float AreaOf(const collision::TriangleMesh& mesh) {
  float area = 0;
  for (const collision::Triangle& t : mesh.Triangles()) area += Length(Cross(t.b - t.a, t.c - t.a)) / 2;
  return area;
}

}  // namespace butai::level::mesh_test
