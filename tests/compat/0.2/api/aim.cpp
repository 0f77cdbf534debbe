// Leading a shot.
#include <gtest/gtest.h>

#include <butai/tactics.hpp>

namespace compat::aim {

using namespace butai;
using tactics::LeadShot;

TEST(Aim, LeadsAMovingTarget) {
  EXPECT_LT(Distance(LeadShot({}, 5, {0, 0, 4}, {3, 0, 0}).value(), {3, 0, 4}), 0.01f);
  EXPECT_FALSE(LeadShot({}, 5, {0, 0, 4}, {0, 0, 6}));
}

TEST(Aim, RisesAgainstGravityAndIgnoresAJump) {
  Stage stage;
  GameObject& target = stage.AddGameObject();
  target.SetPosition({0, 0, 4});
  target.AddComponent(Body{.velocity = {3, 9, 0}});
  EXPECT_LT(Distance(LeadShot({}, 5, target).value(), {3, 0, 4}), 0.01f);
  EXPECT_NEAR(LeadShot({}, 20, target, 9.8f).value().y, 1, 0.1f);
}

}  // namespace compat::aim
