// A program of 0.1 that only finds paths keeps its own maths. Its names are global here, so compile this file alone.
#include <gtest/gtest.h>

#include <butai/nav.hpp>

using namespace butai;

constexpr int kPi = 3;
static int Radians(int degrees) { return degrees * kPi / 180; }
static float Radians(float degrees) { return -degrees; }

struct Quat {
  int turns = 0;
};

namespace collision {
constexpr int kOwn = 2;
}

namespace {

TEST(OwnNames, DoNotCollideWithNav) {
  const Quat quat{collision::kOwn};
  EXPECT_EQ(Radians(180) * quat.turns, 2 * kPi);
  EXPECT_EQ(Radians(1.0f), -1);
  EXPECT_EQ(nav::Grid(3, 2).Cost({1, 1}), 1);
}

}  // namespace
