#include <gtest/gtest.h>

#include "butai/math.hpp"

namespace maths {

using namespace butai;

TEST(Maths, MoveTowardMovesAFloatAndStopsAtItsTarget) {
  EXPECT_EQ(MoveToward(1.0f, 3.0f, 0.5f), 1.5f);
  EXPECT_EQ(MoveToward(1.0f, -3.0f, 0.5f), 0.5f);
  EXPECT_EQ(MoveToward(1.0f, 1.25f, 0.5f), 1.25f);
  EXPECT_EQ(MoveToward(1.0f, 0, 2), 0);
  EXPECT_EQ(MoveToward(1.0f, 3.0f, -0.5f), MoveToward(Vec2(1, 0), Vec2(3, 0), -0.5f).x);
}

}  // namespace maths

// Both functions are in sight from these namespaces, as they are from a game's own file.
namespace maths_with_a_function {

using butai::MoveToward;
float MoveToward(float /*from*/, float /*to*/, float /*step*/) { return 7; }

TEST(Maths, AGamesOwnMoveTowardWins) {
  EXPECT_EQ(MoveToward(1.0f, 3.0f, 0.5f), 7);
  EXPECT_EQ(MoveToward(1.0, 3, 0.5), 7);
}

}  // namespace maths_with_a_function

namespace maths_with_a_template {

using butai::MoveToward;
template <class T>
T MoveToward(T /*from*/, T /*to*/, T /*step*/) {
  return 7;
}

TEST(Maths, AGamesOwnTemplateCalledMoveTowardWins) { EXPECT_EQ(MoveToward(1.0f, 3.0f, 0.5f), 7); }

}  // namespace maths_with_a_template
