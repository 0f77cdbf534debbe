// Which nodes are objects, and where they are. Only portable arithmetic is used, as the results reach the simulation.
#include "scene_objects.hpp"

#include <algorithm>
#include <cmath>

#include "butai/math/scalar.hpp"

namespace butai::level {
namespace {

// Blender writes what it doesn't export, such as a lamp or a curve, as an empty node. These are its default names.
constexpr std::string_view kBlenderNames =
    "|Empty|Camera|Light|Lamp|Point|Sun|Spot|Area|Speaker|Armature|Lattice|Collection|Scene Collection|GPencil|Volume"
    "|BezierCurve|BézierCurve|BezierCircle|BézierCircle|NurbsCurve|NurbsCircle|NurbsPath|Force|Wind|Vortex|Turbulence"
    "|IrradianceVolume|ReflectionCubemap|ReflectionPlane|エンプティ|カメラ|ライト|ポイント|サン|スポット|エリア"
    "|スピーカー|アーマチュア|ラティス|コレクション|ベジェカーブ|";

// A quarter turn that was stored as a quaternion should read 90, and not 89.99999.
Vec3 RoundedTo(Vec3 values, double stepsInOne) {
  const auto round = [&](float value) {
    return static_cast<float>(std::round(value * stepsInOne) / stepsInOne) + 0.0f;
  };
  return {round(values.x), round(values.y), round(values.z)};
}

// The box of its own mesh, or else a cube of 1 m, in the node's space.
void PlaceInBox(const assets::Affine& world, const assets::Bounds& box, Object& object) {
  constexpr double kStepsInMetre = 1e4;
  const Vec3 stretch{Length(world.x), Length(world.y), Length(world.z)};
  object.size = RoundedTo(box.IsEmpty() ? stretch : stretch * (box.high - box.low), kStepsInMetre);
  object.position = RoundedTo(box.IsEmpty() ? world.origin : world.Apply(box.Center()), kStepsInMetre);
  object.degrees = DegreesOf(world);
}

std::vector<assets::Bounds> BoxesOfNodes(const MeshScene& scene) {
  std::vector<assets::Bounds> ofMeshes;
  ofMeshes.reserve(scene.meshes.size());
  for (const auto& mesh : scene.meshes) ofMeshes.push_back(BoundsOfTriangles(mesh));
  std::vector<assets::Bounds> boxes(scene.nodes.size());
  for (const int index : scene.order) {
    const SceneNode& node = scene.nodes[index];
    if (node.mesh == -1) continue;
    boxes[index] = ofMeshes[node.mesh];
    if (scene.hasOrigins || node.parent == -1 || boxes[index].IsEmpty()) continue;
    boxes[node.parent].Add(boxes[index].low);  // An OBJ object holds its groups.
    boxes[node.parent].Add(boxes[index].high);
  }
  return boxes;
}

void CheckInRange(const MeshScene& scene, int node) {
  const Object& object = scene.nodes[node].object;
  const auto fits = [](Vec3 v) {
    return IsFinite(v) && std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)}) <= kMaxCoordinate;
  };
  if (fits(object.size) && fits(object.position) && fits(object.degrees)) return;
  throw InputError(object.where, NodeLabel(scene, node) + " has a size or position past the limit of 1,000,000,000");
}

void NameAndPlaceNodes(MeshScene& scene) {
  const std::vector<assets::Bounds> boxes = BoxesOfNodes(scene);
  for (const int index : scene.order) {
    SceneNode& node = scene.nodes[index];
    const assets::NodeName name = assets::ParseNodeName(node.object.name);
    node.object.kind = name.kind;
    node.object.id = node.object.name;
    node.use = name.use == assets::NodeUse::Unmarked && node.parent != -1 ? scene.nodes[node.parent].use : name.use;
    PlaceInBox(node.world, boxes[index], node.object);
    CheckInRange(scene, index);
  }
}

void FindPlacedNodes(MeshScene& scene) {
  for (const int index : scene.order) {
    SceneNode& node = scene.nodes[index];
    const std::string& kind = node.object.kind;
    const bool isNamed = !kind.empty() && kBlenderNames.find('|' + kind + '|') == std::string_view::npos;
    node.isPlaced =
        scene.hasOrigins && isNamed && node.mesh == -1 && !node.isEquipment && node.use == assets::NodeUse::Unmarked;
    if (node.parent != -1) scene.nodes[node.parent].isPlaced = false;
  }
}

// A group "Enemy" that holds an empty "Enemy.001", or several meshes of that kind, is no enemy itself. With just one
// such mesh it is, since that is how Blender writes an instance of a collection.
void UnnameGroupsOfCopies(MeshScene& scene) {
  std::vector<bool> holdsCopy(scene.nodes.size());
  for (const int index : scene.order) {
    const SceneNode& node = scene.nodes[index];
    if (!RepeatsItsGroup(scene, node)) continue;
    if (node.mesh == -1 || holdsCopy[node.parent]) scene.nodes[node.parent].object.kind.clear();
    holdsCopy[node.parent] = true;
  }
}

}  // namespace

Vec3 DegreesOf(const assets::Affine& transform) {
  constexpr float kMinHorizontal = 1e-5f;
  constexpr double kStepsInDegree = 1e3;
  // Any one axis may have been scaled to nothing, as that of a flat marker is.
  const Vec3 x = Normalize(transform.x), y = Normalize(transform.y), z = Normalize(transform.z);
  const Vec3 forward = z != Vec3(0) ? z : Normalize(Cross(x, y));
  const Vec3 right = Normalize(y != Vec3(0) ? Cross(y, forward) : x);
  const Vec3 up = Cross(forward, right);
  const float horizontal = Length(ToGround(forward));
  const float pitch = Atan2(-forward.y, horizontal);
  // Facing straight up or down, the turns about Y and Z are the same one.
  const Vec3 radians = horizontal > kMinHorizontal ? Vec3{pitch, Atan2(forward.x, forward.z), Atan2(right.y, up.y)}
                                                   : Vec3{pitch, Atan2(-right.z, right.x), 0};
  return RoundedTo({Degrees(radians.x), Degrees(radians.y), Degrees(radians.z)}, kStepsInDegree);
}

void AddScene(ReadContext& context, MeshScene scene) {
  NameAndPlaceNodes(scene);
  FindPlacedNodes(scene);
  UnnameGroupsOfCopies(scene);
  for (const SceneNode& node : scene.nodes) {
    if (node.isPlaced) context.AddObject(node.object);
  }
  context.level.internal = std::make_shared<const MeshScene>(std::move(scene));
}

}  // namespace butai::level
