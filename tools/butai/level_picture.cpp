#include "level_picture.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <map>
#include <optional>

#include "butai/collision/shape.hpp"
#include "surface_picture.hpp"
#include "text/strings.hpp"

namespace butai::tool {
namespace {

constexpr Paint kWarningPaint{0xE5322D};
constexpr Paint kUnreachablePaint{0xE5322D, 0.3f};
constexpr std::array<std::uint32_t, 9> kKindColors{0xE8890C, 0x1B9E77, 0x9B59B6, 0xD4B000, 0x17B0C4,
                                                   0xE75FA8, 0x74A830, 0x8C5A3C, 0x5A5FCF};

Picture MakePictureFor(const level::Level& level) {
  Vec2 low{std::numeric_limits<float>::max()};
  Vec2 high = -low;
  const auto include = [&](Vec2 point) {
    low = {std::min(low.x, std::floor(point.x)), std::min(low.y, std::floor(point.y))};
    high = {std::max(high.x, std::ceil(point.x)), std::max(high.y, std::ceil(point.y))};
  };
  if (level.grid) {
    include(level.grid->origin);
    include(level.grid->origin + Vec2{level.grid->width, level.grid->height});
  }
  if (level.mesh && !level.mesh->Triangles().empty()) {
    include(ToGround(level.mesh->Bounds().low) - 0.5f);
    include(ToGround(level.mesh->Bounds().high) + 0.5f);
  }
  for (const level::Object& object : level.objects) {
    const collision::Aabb box =
        collision::Bounds(collision::Shape::Box(object.position, object.size, object.Rotation()));
    include(ToGround(box.low));
    include(ToGround(box.high));
  }
  return low.x <= high.x ? Picture(low, high) : Picture({0, 0}, {8, 8});
}

// From above, a turned box is the outline of its six faces.
void DrawBox(Picture& picture, const level::Object& object, Paint paint) {
  const Quat rotation = object.Rotation();
  const Vec2 center = ToGround(object.position);
  std::array<Vec2, 3> edges{ToGround(rotation * Vec3{object.size.x, 0, 0}),
                            ToGround(rotation * Vec3{0, object.size.y, 0}),
                            ToGround(rotation * Vec3{0, 0, object.size.z})};
  for (Vec2& edge : edges) edge = edge.y < 0 || (edge.y == 0 && edge.x < 0) ? -edge : edge;
  std::sort(edges.begin(), edges.end(), [](Vec2 a, Vec2 b) { return Normalize(a).x > Normalize(b).x; });
  std::array<Vec2, 6> corners{center - (edges[0] + edges[1] + edges[2]) / 2.0f};
  for (std::size_t i = 1; i < 6; ++i) corners[i] = corners[i - 1] + (i <= 3 ? edges[i - 1] : -edges[i - 4]);
  picture.DrawPolygon(corners, paint);
  for (std::size_t i = 0; i < 6; ++i) picture.DrawLine(corners[i], corners[(i + 1) % 6], {paint.rgb}, 1.5f);
}

void DrawObject(Picture& picture, const level::Object& object, Paint paint) {
  for (std::size_t i = 0; i < object.points.size(); ++i) {
    picture.DrawDot(ToGround(object.points[i]), {paint.rgb}, 3);
    if (i > 0) picture.DrawLine(ToGround(object.points[i - 1]), ToGround(object.points[i]), {paint.rgb});
  }
  if (!object.points.empty()) return;
  DrawBox(picture, object, paint);
  if (paint.opacity < 1) picture.DrawDot(ToGround(object.position), {paint.rgb}, 3);
}

struct KindStyle {
  Paint paint;
  std::size_t count = 0;
};

Paint PaintForKind(std::string_view kind, std::size_t& colorsUsed) {
  switch (RoleOf(kind)) {
    case Role::Floor:
      return {0xE4E1D5};
    case Role::Solid:
      return {text::Fold(kind).ends_with("wall") ? 0x4A5468U : 0x8791A5U};
    case Role::Player:
      return {0x1F77E0, 0.6f};
    default:
      return {kKindColors[colorsUsed++ % kKindColors.size()], 0.45f};
  }
}

// The key's font is ASCII, so other kinds are labelled by the line of their first object.
std::string KeyLabel(const level::Object& first, std::size_t count) {
  const bool ascii = std::all_of(first.kind.begin(), first.kind.end(), [](char c) { return c >= ' ' && c <= '~'; });
  const std::string other =
      first.where.line > 0 ? "the kind in line " + std::to_string(first.where.line) : "another kind";
  return (ascii ? first.kind : other) + " x " + std::to_string(count);
}

}  // namespace

Picture DrawLevel(const level::Level& level, const Review& review, const WalkableSurface* walkable,
                  std::optional<float> below) {
  std::map<std::string_view, KindStyle> styles;
  std::vector<const level::Object*> firstOfKind;
  std::size_t colorsUsed = 0;
  for (const level::Object& object : level.objects) {
    KindStyle& style = styles[object.kind];
    if (style.count++ > 0) continue;
    style.paint = PaintForKind(object.kind, colorsUsed);
    firstOfKind.push_back(&object);
  }

  Picture picture = MakePictureFor(level);
  if (const auto& grid = level.grid) {
    picture.DrawGrid(grid->width, grid->height, [&](int x, int y) { return grid->Cost(x, y); }, grid->origin);
    const auto unreachable = [&](int x, int y) {
      return review.unreachable[static_cast<std::size_t>(y) * grid->width + x] ? kUnreachablePaint : Paint{0, 0};
    };
    picture.DrawCells(grid->width, grid->height, unreachable, grid->origin);
  }
  std::optional<SurfacePlan> plan;
  if (walkable != nullptr) plan.emplace(*level.mesh, *walkable, below).Draw(picture);
  const auto isShown = [&](const level::Object& object) {
    if (!plan || !below) return true;
    const collision::Aabb box =
        collision::Bounds(collision::Shape::Box(object.position, object.size, object.Rotation()));
    return plan->Shows(FromGround(ToGround(object.position), std::max(box.low.y, std::min(*below, box.high.y))));
  };
  // Large things first, so that nothing is hidden.
  std::vector<const level::Object*> order;
  order.reserve(level.objects.size());
  for (const level::Object& object : level.objects) {
    if (isShown(object)) order.push_back(&object);
  }
  const auto area = [](const level::Object* object) { return std::abs(object->size.x * object->size.z); };
  std::sort(order.begin(), order.end(),
            [&](const auto* a, const auto* b) { return area(a) != area(b) ? area(a) > area(b) : a < b; });
  for (const level::Object* object : order) {
    const Paint paint = styles[object->kind].paint;
    DrawObject(picture, *object, level.grid && paint.opacity == 1 ? Paint{paint.rgb, 0.6f} : paint);
  }
  for (const std::size_t index : review.misplaced) {
    if (!isShown(level.objects[index])) continue;
    const Vec2 center = ToGround(level.objects[index].position);
    const float arm = 9 / picture.PixelsPerMetre();
    for (const float slope : {arm, -arm})
      picture.DrawLine(center - Vec2{arm, slope}, center + Vec2{arm, slope}, kWarningPaint, 3);
  }

  if (plan) plan->AddRulersAndKey(picture);
  constexpr std::size_t kMaxKindsInKey = 16;
  firstOfKind.resize(std::min(firstOfKind.size(), kMaxKindsInKey));
  for (const level::Object* first : firstOfKind)
    picture.AddToKey({styles[first->kind].paint.rgb}, KeyLabel(*first, styles[first->kind].count));
  if (std::find(review.unreachable.begin(), review.unreachable.end(), true) != review.unreachable.end())
    picture.AddToKey(kUnreachablePaint, "can't be reached");
  if (!review.misplaced.empty()) picture.AddToKey(kWarningPaint, "crosses: see the warnings");
  return picture;
}

}  // namespace butai::tool
