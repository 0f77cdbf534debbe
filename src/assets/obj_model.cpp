// The groups of an OBJ file become nodes, all at the origin.
#include "obj_model.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "assets/obj_file.hpp"
#include "assets/pose.hpp"

namespace butai::assets {
namespace {

Vertex VertexAt(const ObjFile& file, const ObjFile::Corner& corner, Vec3 faceNormal) {
  Vertex vertex{file.positions[corner.position]};
  if (corner.normal != ObjFile::kNone) vertex.normal = Normalize(file.normals[corner.normal]);
  if (vertex.normal == Vec3(0)) vertex.normal = faceNormal;
  // OBJ counts from the bottom of an image.
  if (corner.uv != ObjFile::kNone) vertex.uv = {file.uvs[corner.uv].x, 1 - file.uvs[corner.uv].y};
  for (int channel = 0; channel < 3 && !file.colors.empty(); ++channel) {
    const float level = std::clamp(file.colors[corner.position][channel], 0.0f, 1.0f);
    vertex.color[channel] = static_cast<std::uint8_t>(std::lround(255 * level));
  }
  return vertex;
}

Part PartOf(const ObjFile& file, const ObjFile::Run& run) {
  Part part{run.group, run.material != -1 ? run.material : static_cast<int>(file.materials.size()), {}, {}};
  part.vertices.reserve(run.end - run.begin);
  for (std::size_t first = run.begin; first < run.end; first += 3) {
    const auto position = [&](std::size_t corner) { return file.positions[file.corners[first + corner].position]; };
    const Vec3 normal = Normalize(Cross(Normalize(position(1) - position(0)), Normalize(position(2) - position(0))));
    for (std::size_t i = first; i < first + 3; ++i) part.vertices.push_back(VertexAt(file, file.corners[i], normal));
  }
  part.indices.resize(part.vertices.size());
  std::iota(part.indices.begin(), part.indices.end(), 0U);
  return part;
}

}  // namespace

ModelData ReadObjModel(const ModelSource& source, const std::string& folder, std::vector<std::string>& warnings) {
  const ObjFile file = ParseObj(source.bytes, "");
  ModelData model;
  for (const ObjFile::Group& group : file.groups) {
    const auto index = static_cast<int>(model.nodes.size());
    model.nodes.push_back({group.name, group.parent, {}, {}, index});
    if (!group.name.empty()) model.nodeIndices.emplace(group.name, index);
  }
  model.bones.emplace_back();
  for (const ObjFile::Run& run : file.runs) model.parts.push_back(PartOf(file, run));
  ModelFolder files(folder, source.buffers);
  ReadObjMaterials(file, source.encoding, files, model, warnings);
  model.otherFiles = files.Stamps();
  ComputeBounds(model);
  return model;
}

}  // namespace butai::assets
