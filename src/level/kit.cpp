#include "kit.hpp"

#include <cmath>

#include "formats.hpp"
#include "platform/log.hpp"

namespace butai::level {

std::shared_ptr<const MeshScene> LoadScene(const Stage& stage, const std::string& path, const ReadOptions& options) {
  const Level level = ReadWithoutMesh(path, options, [&](const std::string& file) { return stage.ReadFile(file); });
  if (!level.internal)
    throw InputError({path}, "this is a " + level.format + ", but a .glb, .gltf or .obj file is needed");
  for (const Warning& warning : level.warnings) platform::Warn(warning.where, warning.text);
  return level.internal;
}

std::shared_ptr<const collision::TriangleMesh> LoadMesh(const Stage& stage, const std::string& path,
                                                        const ReadOptions& options) {
  const std::shared_ptr<const MeshScene> scene = LoadScene(stage, path, options);
  SharedMesh mesh = BakeMesh(*scene, scene->order, {});
  if (!mesh)
    throw InputError({path}, "it has no triangles that collide; those of decoration and of skinned meshes don't");
  PublishPicture(*scene);
  return mesh;
}

KitModel::KitModel(const Stage& stage, const std::string& file, const PieceOptions& options, bool isInMap)
    : scene_(LoadScene(stage, file, {.scale = options.scale})),
      bounds_(BoundsOfNodes(*scene_, scene_->order)),
      fits_(options.fit),
      isInMap_(isInMap) {
  if (bounds_.IsEmpty()) throw InputError({file}, "it has no triangles");
}

Vec3 KitModel::StretchFor(const Object& object) const {
  if (!fits_) return isInMap_ ? Vec3(1) : object.size;
  // A flat model, such as a floor of one quad, can't be made thicker.
  constexpr float kMinExtent = 1e-4f;
  const Vec3 extent = bounds_.high - bounds_.low;
  const auto along = [&](int axis) { return extent[axis] > kMinExtent ? object.size[axis] / extent[axis] : 1; };
  return {along(0), isInMap_ ? 1 : along(1), along(2)};
}

const Piece& KitModel::Stretched(Vec3 stretch, const Object& object) {
  const auto [entry, isNew] = byStretch_.try_emplace({stretch.x, stretch.y, stretch.z});
  if (!isNew) return entry->second;
  for (const int node : scene_->order)
    triangles_ += scene_->nodes[node].mesh != -1 ? scene_->meshes[scene_->nodes[node].mesh].size() : 0;
  if (triangles_ > collision::TriangleMesh::kMaxTriangles) {
    throw InputError(object.where,
                     "with this " + LabelOf(object) + ", the different sizes of its model have " + kTooManyTriangles);
  }
  return entry->second = MakePiece(*scene_, scene_->order, {}, Scaling(stretch));
}

Piece KitModel::PieceFor(const Object& object) {
  const Vec3 stretch = StretchFor(object);
  if (stretch.x == 0 || stretch.y == 0 || stretch.z == 0) {
    throw InputError(object.where, "this " + LabelOf(object) + " has a size of \"0\", which would flatten its model");
  }
  for (const Vec3 corner : {bounds_.low * stretch, bounds_.high * stretch}) {
    if (Length(corner) <= collision::TriangleMesh::kMaxCoordinate) continue;
    throw InputError(object.where, "this " + LabelOf(object) + " is larger than the limit of 10,000 km");
  }
  // A Transform has one scale, so any other stretch goes into the triangles.
  const bool isUniform = stretch.x > 0 && stretch == Vec3(stretch.x);
  Piece piece = Stretched(isUniform ? Vec3(1) : stretch, object);
  piece.place = {object.position, object.Rotation(), isUniform ? stretch.x : 1};
  if (fits_) piece.place.position -= piece.place.rotation * (bounds_.Center() * stretch);
  if (isInMap_) piece.place.position.y = object.position.y - object.size.y / 2 - (fits_ ? bounds_.low.y : 0);
  return piece;
}

}  // namespace butai::level
