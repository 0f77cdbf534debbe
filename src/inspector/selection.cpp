#include "selection.hpp"

#include <algorithm>
#include <utility>

#include "butai/collision/queries.hpp"
#include "text/strings.hpp"

namespace butai::inspector {
namespace {

bool ContainsIgnoringCase(std::string_view whole, std::string_view part) {
  for (std::size_t at = 0; at + part.size() <= whole.size(); ++at) {
    if (text::EqualsIgnoringCase(whole.substr(at, part.size()), part)) return true;
  }
  return false;
}

}  // namespace

std::optional<ObjectId> PickObject(std::span<const ObjectSummary> objects, const render::Viewpoint& view, Vec2 pixel) {
  constexpr float kSmallestTarget = 8;  // pixels of radius
  const Vec3 direction = view.RayThrough(pixel);
  std::optional<ObjectId> picked;
  float nearest = 1e30f;
  for (const ObjectSummary& object : objects) {
    const Vec3 offset = object.shape.center - view.eye;
    const float radius = Length(object.shape.halfSize) + object.shape.radius;
    if (!(radius > 0) || !view.Sees(offset, radius)) continue;
    const float smallest = kSmallestTarget / view.PixelsPerMetre(view.Depth(offset));
    const collision::Shape target =
        radius < smallest ? collision::Shape::Sphere(object.shape.center, smallest) : object.shape;
    const float reach = Length(offset) + std::max(radius, smallest);
    const std::optional<collision::Hit> hit = collision::Raycast(view.eye, view.eye + direction * reach, target);
    // A hit at 0 is a volume that the camera is inside, which would take every click.
    if (!hit || hit->fraction <= 0 || hit->fraction * reach >= nearest) continue;
    nearest = hit->fraction * reach;
    picked = object.id;
  }
  return picked;
}

std::vector<const ObjectSummary*> SearchObjects(std::span<const ObjectSummary> objects, std::string_view query) {
  std::vector<const ObjectSummary*> found;
  found.reserve(objects.size());
  for (const ObjectSummary& object : objects) found.push_back(&object);
  while (!(query = text::Trim(query)).empty()) {
    const std::string_view word = query.substr(0, query.find(' '));
    query.remove_prefix(word.size());
    std::erase_if(found, [&](const ObjectSummary* object) {
      return !ContainsIgnoringCase(object->name, word) && !ContainsIgnoringCase(object->state, word) &&
             !(text::IsDigit(word[0]) && std::to_string(object->id) == word);
    });
  }
  return found;
}

std::vector<const GameObject*> ObjectsNear(std::span<const ObjectSummary> objects, Vec3 point) {
  constexpr std::size_t kMaxObjects = 300;
  std::vector<std::pair<float, std::size_t>> byDistance;
  for (std::size_t i = 0; i < objects.size(); ++i) {
    const float gap = Distance(collision::ClosestPoint(objects[i].shape, point), point);
    if (gap >= 0) byDistance.emplace_back(gap, i);
  }
  const auto end = byDistance.begin() + static_cast<std::ptrdiff_t>(std::min(byDistance.size(), kMaxObjects));
  std::partial_sort(byDistance.begin(), end, byDistance.end());
  std::vector<const GameObject*> nearest;
  for (auto entry = byDistance.begin(); entry != end; ++entry) nearest.push_back(objects[entry->second].object);
  return nearest;
}

}  // namespace butai::inspector
