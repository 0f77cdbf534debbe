#include "butai/tactics/aim.hpp"

#include <array>
#include <span>

#include "butai/stage/body.hpp"
#include "common.hpp"

namespace butai::tactics {
namespace {

using Polynomial = std::array<double, 5>;  // The constant first.

struct Roots {
  std::array<double, 4> values{};
  std::size_t count = 0;
};

double ValueAt(const Polynomial& p, double t) { return (((p[4] * t + p[3]) * t + p[2]) * t + p[1]) * t + p[0]; }

// Those between 0 and `last`, ascending. Between two roots of its derivative a polynomial has at most one, which
// halving finds with arithmetic that is the same on every machine.
Roots RootsOf(const Polynomial& p, double last) {
  constexpr int kHalvings = 48;
  Roots roots;
  if (p == Polynomial{p[0]}) return roots;
  const Roots turns = RootsOf({p[1], 2 * p[2], 3 * p[3], 4 * p[4]}, last);
  for (std::size_t piece = 0; piece <= turns.count; ++piece) {
    double low = piece > 0 ? turns.values[piece - 1] : 0;
    double high = piece < turns.count ? turns.values[piece] : last;
    const bool startsAbove = ValueAt(p, low) > 0;
    if (startsAbove == (ValueAt(p, high) > 0)) continue;
    for (int step = 0; step < kHalvings; ++step) {
      const double middle = (low + high) / 2;
      ((ValueAt(p, middle) > 0) == startsAbove ? low : high) = middle;
    }
    roots.values[roots.count++] = high;
  }
  return roots;
}

}  // namespace

std::optional<Vec3> LeadShot(Vec3 from, float speed, Vec3 targetPosition, Vec3 targetVelocity, float gravity) {
  constexpr double kMaxFlightSeconds = 1000;
  const Vec3 gap = targetPosition - from;
  Require(speed > 0 && std::isfinite(speed + gravity) && IsFinite(gap) && IsFinite(targetVelocity),
          "LeadShot needs a speed above 0, and places, a velocity and a gravity that are finite.");
  if (gap == Vec3(0)) return Vec3(0, 0, speed);
  // The shot must cover gap + velocity t + lift t², whose length is then speed t.
  const Vec3 lift = kUp * (gravity / 2);
  const Roots times = RootsOf({Dot(gap, gap), 2 * Dot(gap, targetVelocity),
                               double{Dot(targetVelocity, targetVelocity)} + 2 * Dot(gap, lift) - double{speed} * speed,
                               2 * Dot(targetVelocity, lift), Dot(lift, lift)},
                              kMaxFlightSeconds);
  if (times.count == 0) return std::nullopt;
  const auto t = static_cast<float>(times.values[0]);
  return gap / t + targetVelocity + lift * t;
}

std::optional<Vec3> LeadShot(Vec3 from, float speed, const GameObject& target, float gravity) {
  const Body* body = target.FindComponent<Body>();
  const Vec3 velocity = body != nullptr ? Flatten(body->velocity) + body->GroundVelocity() : Vec3(0);
  return LeadShot(from, speed, target.Position(), velocity, gravity);
}

}  // namespace butai::tactics
