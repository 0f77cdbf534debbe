#include "contact_shadow_pass.hpp"

#include <tuple>

namespace butai::render {
namespace {

constexpr std::size_t kMaxFloors = 12;
// Metres above the floor at which a shape's shadow has faded out.
constexpr float kMaxContactHeight = 1.5f;
// A floor is a box that is not rotated, and is at least twice this wide.
constexpr float kMinFloorRotationW = 0.99999f;
constexpr float kMinFloorHalfWidth = 1;
// A shape that tilts more than this gets no shadow.
constexpr float kMinUprightCosine = 0.98f;
// How far a shadow spreads: beyond a box, by its half height or half width and at most so many metres; and by the
// radius of a shape with a round bottom or a flat one.
constexpr float kBoxSpreadPerHeight = 1.4f;
constexpr float kBoxSpreadPerWidth = 2;
constexpr float kMaxBoxSpread = 0.7f;
constexpr float kRoundBottomSpread = 1.7f;
constexpr float kFlatBottomSpread = 2.1f;
// How dark it is.
constexpr float kBoxStrength = 0.3f;
constexpr float kRoundStrength = 0.8f;

constexpr Attribute kDecalLayout[] = {{3}, {2}, {2}, {2}, {4}};

constexpr std::string_view kContactVertexShader = R"(
layout(location = 0) in vec2 aCorner;
layout(location = 1) in vec3 aOffset;
layout(location = 2) in vec2 aAxis;
layout(location = 3) in vec2 aCore;
layout(location = 4) in vec2 aSpreadAndStrength;
layout(location = 5) in vec4 aBounds;
out vec2 vLocal;
out vec4 vInsideFloor;
flat out vec3 vCoreAndStrength;

void main() {
  vec2 local = aCorner * (aCore + aSpreadAndStrength.x);
  vec2 ground = aAxis * local.x + vec2(-aAxis.y, aAxis.x) * local.y;
  vec3 offset = aOffset + vec3(ground.x, 0.0, ground.y);
  const float kTowardEye = 0.999;  // against z-fighting with the floor
  gl_Position = ToClip(offset * kTowardEye);
  vLocal = local / aSpreadAndStrength.x;
  vInsideFloor = vec4(ground - aBounds.xy, aBounds.zw - ground);
  vCoreAndStrength = vec3(aCore / aSpreadAndStrength.x, aSpreadAndStrength.y * FogFactor(length(aOffset)));
}
)";

constexpr std::string_view kContactFragmentShader = R"(
in vec2 vLocal;
in vec4 vInsideFloor;
flat in vec3 vCoreAndStrength;
out vec4 oColor;

void main() {
  float shade = max(1.0 - length(max(abs(vLocal) - vCoreAndStrength.xy, 0.0)), 0.0);
  vec2 inside = min(vInsideFloor.xy, vInsideFloor.zw);
  oColor = vec4(0.0, 0.0, 0.0, shade * shade * vCoreAndStrength.z * step(0.0, min(inside.x, inside.y)));
}
)";

Vec3 HalfExtents(const DrawList::Shape& shape) {
  return Vec3{std::abs(shape.size.x), std::abs(shape.size.y), std::abs(shape.size.z)} * 0.5f;
}

}  // namespace

ContactShadowPass::ContactShadowPass(Statistics& statistics)
    : quads_(statistics, kDecalLayout, kContactVertexShader, kContactFragmentShader) {}

void ContactShadowPass::Draw(std::span<const DrawList::Shape> shapes, std::span<const std::size_t> chosen,
                             const Viewpoint& view) {
  FindFloors(shapes, chosen);
  decals_.clear();
  for (const std::size_t index : chosen) AddDecal(shapes[index], view);
  quads_.Draw(decals_);
}

void ContactShadowPass::FindFloors(std::span<const DrawList::Shape> shapes, std::span<const std::size_t> chosen) {
  floors_.clear();
  for (const std::size_t index : chosen) {
    const DrawList::Shape& shape = shapes[index];
    if (shape.primitive != Primitive::Box || std::abs(shape.rotation.w) < kMinFloorRotationW) continue;
    const Vec3 half = HalfExtents(shape);
    if (std::min(half.x, half.z) < kMinFloorHalfWidth) continue;
    floors_.push_back(
        {ToGround(shape.position - half), ToGround(shape.position + half), shape.position.y + half.y, half.x * half.z});
  }
  std::sort(floors_.begin(), floors_.end(), [](const Floor& a, const Floor& b) {
    return std::tie(a.area, a.low.x, a.low.y, a.top) > std::tie(b.area, b.low.x, b.low.y, b.top);
  });
  floors_.resize(std::min(floors_.size(), kMaxFloors));
}

void ContactShadowPass::AddDecal(const DrawList::Shape& shape, const Viewpoint& view) {
  const Vec3 half = HalfExtents(shape);
  const bool ball = shape.primitive == Primitive::Sphere && half.x == half.y && half.y == half.z;
  if (!shape.material.castsShadow || (!ball && (shape.rotation * kUp).y < kMinUprightCosine)) return;

  const Vec2 center = ToGround(shape.position);
  const float bottom = shape.position.y - half.y;
  const Floor* below = nullptr;
  for (const Floor& floor : floors_) {
    const bool under = floor.top < shape.position.y && center.x > floor.low.x && center.y > floor.low.y &&
                       center.x < floor.high.x && center.y < floor.high.y;
    if (under && (!below || floor.top > below->top)) below = &floor;
  }
  if (!below) return;
  const float lift = std::max(bottom - below->top, 0.0f) / kMaxContactHeight;
  if (lift >= 1) return;

  const bool box = shape.primitive == Primitive::Box;
  const bool roundBottom = shape.primitive == Primitive::Sphere || shape.primitive == Primitive::Capsule;
  const float radius = std::min(half.x, half.z);
  const float spread = box ? std::min({half.y * kBoxSpreadPerHeight, radius * kBoxSpreadPerWidth, kMaxBoxSpread})
                           : radius * (roundBottom ? kRoundBottomSpread : kFlatBottomSpread);
  const float strength = (box ? kBoxStrength : kRoundStrength) * (1 - lift) * (1 - lift) * (1 - shape.material.glow);
  if (!(spread > 0)) return;
  decals_.push_back({FromGround(center, below->top) - view.eye,
                     ball ? Vec2{1, 0} : Normalize(ToGround(shape.rotation * Vec3{1, 0, 0})),
                     ToGround(half) - (box ? 0 : radius),
                     {spread, strength},
                     {below->low - center, below->high - center}});
}

}  // namespace butai::render
