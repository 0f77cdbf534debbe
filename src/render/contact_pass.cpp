#include "contact_pass.hpp"

#include <tuple>

namespace butai::render {
namespace {

constexpr std::size_t kMaxFloors = 12;
constexpr float kMaxContactHeight = 1.5f;

constexpr Attribute kPatchLayout[] = {{3}, {2}, {2}, {2}, {4}};

constexpr std::string_view kContactVertexShader = R"(
layout(location = 0) in vec2 aCorner;
layout(location = 1) in vec3 aOffset;
layout(location = 2) in vec2 aAxis;
layout(location = 3) in vec2 aCore;
layout(location = 4) in vec2 aSpreadAndStrength;
layout(location = 5) in vec4 aBounds;
out vec2 vPlace;
out vec4 vInsideFloor;
flat out vec3 vCoreAndStrength;

void main() {
  vec2 local = aCorner * (aCore + aSpreadAndStrength.x);
  vec2 ground = aAxis * local.x + vec2(-aAxis.y, aAxis.x) * local.y;
  vec3 offset = aOffset + vec3(ground.x, 0.0, ground.y);
  gl_Position = ToClip(offset * 0.999);
  vPlace = local / aSpreadAndStrength.x;
  vInsideFloor = vec4(ground - aBounds.xy, aBounds.zw - ground);
  vCoreAndStrength = vec3(aCore / aSpreadAndStrength.x, aSpreadAndStrength.y * Visibility(length(aOffset)));
}
)";

constexpr std::string_view kContactFragmentShader = R"(
in vec2 vPlace;
in vec4 vInsideFloor;
flat in vec3 vCoreAndStrength;
out vec4 oColor;

void main() {
  float shade = max(1.0 - length(max(abs(vPlace) - vCoreAndStrength.xy, 0.0)), 0.0);
  vec2 inside = min(vInsideFloor.xy, vInsideFloor.zw);
  oColor = vec4(0.0, 0.0, 0.0, shade * shade * vCoreAndStrength.z * step(0.0, min(inside.x, inside.y)));
}
)";

Vec3 HalfExtents(const DrawList::Shape& shape) {
  return Vec3{std::abs(shape.size.x), std::abs(shape.size.y), std::abs(shape.size.z)} * 0.5f;
}

}  // namespace

ContactPass::ContactPass(Statistics& statistics)
    : quads_(statistics, kPatchLayout, kContactVertexShader, kContactFragmentShader) {}

void ContactPass::Draw(std::span<const DrawList::Shape> shapes, std::span<const std::size_t> chosen,
                       const Viewpoint& view) {
  FindFloors(shapes, chosen);
  patches_.clear();
  for (const std::size_t index : chosen) AddPatch(shapes[index], view);
  quads_.Draw(patches_);
}

void ContactPass::FindFloors(std::span<const DrawList::Shape> shapes, std::span<const std::size_t> chosen) {
  floors_.clear();
  for (const std::size_t index : chosen) {
    const DrawList::Shape& shape = shapes[index];
    if (shape.primitive != Primitive::Box || std::abs(shape.rotation.w) < 0.99999f) continue;
    const Vec3 half = HalfExtents(shape);
    if (std::min(half.x, half.z) < 1) continue;
    floors_.push_back(
        {ToGround(shape.position - half), ToGround(shape.position + half), shape.position.y + half.y, half.x * half.z});
  }
  std::sort(floors_.begin(), floors_.end(), [](const Floor& a, const Floor& b) {
    return std::tie(a.area, a.low.x, a.low.y, a.top) > std::tie(b.area, b.low.x, b.low.y, b.top);
  });
  floors_.resize(std::min(floors_.size(), kMaxFloors));
}

void ContactPass::AddPatch(const DrawList::Shape& shape, const Viewpoint& view) {
  const Vec3 half = HalfExtents(shape);
  const bool ball = shape.primitive == Primitive::Sphere && half.x == half.y && half.y == half.z;
  if (!shape.material.castsShadow || (!ball && (shape.rotation * kUp).y < 0.98f)) return;

  const Vec2 center = ToGround(shape.position);
  const float bottom = shape.position.y - half.y;
  const Floor* beneath = nullptr;
  for (const Floor& floor : floors_) {
    const bool under = floor.top < shape.position.y && center.x > floor.low.x && center.y > floor.low.y &&
                       center.x < floor.high.x && center.y < floor.high.y;
    if (under && (!beneath || floor.top > beneath->top)) beneath = &floor;
  }
  if (!beneath) return;
  const float lift = std::max(bottom - beneath->top, 0.0f) / kMaxContactHeight;
  if (lift >= 1) return;

  const bool box = shape.primitive == Primitive::Box;
  const bool roundBottom = shape.primitive == Primitive::Sphere || shape.primitive == Primitive::Capsule;
  const float radius = std::min(half.x, half.z);
  const float spread = box ? std::min({half.y * 1.4f, radius * 2, 0.7f}) : radius * (roundBottom ? 1.7f : 2.1f);
  const float strength = (box ? 0.3f : 0.8f) * (1 - lift) * (1 - lift) * (1 - shape.material.glow);
  if (!(spread > 0)) return;
  patches_.push_back({FromGround(center, beneath->top) - view.eye,
                      ball ? Vec2{1, 0} : Normalize(ToGround(shape.rotation * Vec3{1, 0, 0})),
                      ToGround(half) - (box ? 0 : radius),
                      {spread, strength},
                      {beneath->low - center, beneath->high - center}});
}

}  // namespace butai::render
