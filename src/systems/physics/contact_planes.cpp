#include "contact_planes.hpp"

#include <algorithm>
#include <cmath>
#include <glm/ext/vector_double3.hpp>
#include <limits>

namespace butai::detail {
namespace {

// In doubles, since the planes of a narrow wedge are nearly parallel.
using Vector = glm::dvec3;

constexpr double kPlaneTolerance = 1e-6;  // In metres, and again for each metre of motion.
constexpr double kMinPlaneAngle = 1e-6;
// A plane with less than this in the Y of its normal is upright.
constexpr float kUprightNormalY = 1e-4f;
// A gap this small is a touch.
constexpr float kSupportGap = 5e-4f;

double Inner(const Vector& a, const Vector& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

// Above 0 if the plane forbids the point.
double Violation(const ContactPlane& plane, const Vector& point) { return plane.limit - Inner(plane.normal, point); }

// Each function below finds the nearest point that `planes` allow, on a line, on a plane, or anywhere. If the best
// point for the first few planes breaks the next one, the new best point lies on that one (Seidel, 1991).

std::optional<Vector> NearestOnLine(std::span<const ContactPlane> planes, const Vector& nearest,
                                    const Vector& direction, double tolerance) {
  double low = -std::numeric_limits<double>::infinity();
  double high = std::numeric_limits<double>::infinity();
  for (const ContactPlane& plane : planes) {
    const double rate = Inner(plane.normal, direction);
    const double violation = Violation(plane, nearest) - tolerance / 2;
    if (rate > kMinPlaneAngle) {
      low = std::max(low, violation / rate);
    } else if (rate < -kMinPlaneAngle) {
      high = std::min(high, violation / rate);
    } else if (violation > tolerance) {
      return std::nullopt;
    }
  }
  if (low > high) return std::nullopt;
  return nearest + direction * std::clamp(0.0, low, high);
}

std::optional<Vector> NearestOnPlane(std::span<const ContactPlane> planes, const ContactPlane& on, const Vector& target,
                                     double tolerance) {
  const Vector normal = on.normal;
  const double squared = Inner(normal, normal);
  const Vector projected = target + normal * (Violation(on, target) / squared);
  std::optional<Vector> point = projected;
  for (std::size_t index = 0; index < planes.size() && point; ++index) {
    const ContactPlane& plane = planes[index];
    if (Violation(plane, *point) <= tolerance) continue;
    const Vector across = Vector(plane.normal) - normal * (Inner(plane.normal, normal) / squared);
    const double sine = std::sqrt(Inner(across, across));
    if (sine < kMinPlaneAngle) return std::nullopt;
    const Vector along{normal.y * across.z - normal.z * across.y, normal.z * across.x - normal.x * across.z,
                       normal.x * across.y - normal.y * across.x};
    point = NearestOnLine(planes.first(index), projected + across * (Violation(plane, projected) / (sine * sine)),
                          along / sine, tolerance);
  }
  return point;
}

std::optional<Vec3> NearestAllowed(std::span<const ContactPlane> planes, Vec3 target) {
  const double tolerance = kPlaneTolerance * (1 + std::abs(target.x) + std::abs(target.y) + std::abs(target.z));
  std::optional<Vector> point = Vector(target);
  for (std::size_t index = 0; index < planes.size() && point; ++index) {
    if (Violation(planes[index], *point) > tolerance)
      point = NearestOnPlane(planes.first(index), planes[index], target, tolerance);
  }
  return point ? std::optional(Vec3(*point)) : std::nullopt;
}

}  // namespace

void ContactPlanes::Advance(Vec3 motion) {
  for (ContactPlane& plane : std::span(planes_).first(count_))
    plane.limit = std::min(0.0f, plane.limit - Dot(plane.normal, motion));
}

ContactPlanes ContactPlanes::Touching(float distance) const {
  ContactPlanes touching;
  for (const ContactPlane& plane : All()) {
    if (plane.limit >= -distance) touching.Add({plane.normal, 0});
  }
  return touching;
}

std::optional<Vec3> ContactPlanes::Nearest(Vec3 motion) const { return NearestAllowed(All(), motion); }

Vec3 ContactPlanes::ClipHorizontal(Vec2 motion, float walkableY) const {
  std::array<ContactPlane, kCapacity + kCapacity * kCapacity / 4> walls;
  std::size_t count = 0;
  const auto addWall = [&](Vec3 normal, float limit) {
    const float length = Length(Flatten(normal));
    if (length > kUprightNormalY) walls[count++] = {Flatten(normal) / length, limit / length};
  };
  for (const ContactPlane& plane : All()) {
    if (plane.normal.y < walkableY && plane.normal.y > -kCeilingNormalY) addWall(plane.normal, plane.limit);
    if (plane.normal.y <= kUprightNormalY) continue;
    // Where the space between a floor and a ceiling becomes too low, the two are a wall.
    for (const ContactPlane& above : All()) {
      if (above.normal.y >= -kUprightNormalY) continue;
      addWall(plane.normal * -above.normal.y + above.normal * plane.normal.y,
              plane.limit * -above.normal.y + above.limit * plane.normal.y);
    }
  }
  const Vec3 level = Flatten(NearestAllowed({walls.data(), count}, FromGround(motion)).value_or(Vec3(0)));
  float rise = 0;
  float drop = 0;
  for (const ContactPlane& plane : All()) {
    const float violation = plane.limit - Dot(plane.normal, level);
    if (plane.normal.y >= walkableY) rise = std::max(rise, violation / plane.normal.y);
    if (plane.normal.y <= -kCeilingNormalY) drop = std::min(drop, violation / plane.normal.y);
  }
  return level + kUp * (rise > 0 ? rise : drop);
}

Vec3 ContactPlanes::ClipWithGravity(Vec3 motion, float walkableY) const {
  const Vec3 walk = ClipHorizontal(ToGround(motion), walkableY);
  // What a ramp or a ceiling has already given is not added again.
  float vertical = motion.y > 0 ? std::max(0.0f, motion.y - std::max(walk.y, 0.0f))
                                : std::min(0.0f, motion.y - std::min(walk.y, 0.0f));
  if (vertical == 0) return walk;
  ContactPlanes after = *this;
  after.Advance(walk);
  if (vertical < 0 && after.Touching(kSupportGap).Supports(walkableY)) return walk;
  for (const ContactPlane& plane : after.All()) {
    if (plane.normal.y >= walkableY) vertical = std::max(vertical, plane.limit / plane.normal.y);
  }
  return walk + after.Clip(kUp * vertical);
}

bool ContactPlanes::Supports(float walkableY) const {
  if (std::ranges::any_of(All(), [&](const ContactPlane& plane) { return plane.normal.y >= walkableY; })) return true;
  // The length of the steepest way down is the sine of its slope.
  return count_ > 1 && LengthSquared(Clip(-kUp)) <= 1 - walkableY * walkableY + 1e-6f;
}

}  // namespace butai::detail
