// What the inspector reads of a fighter's moves.
#include <gtest/gtest.h>

#include "butai/stage.hpp"
#include "combat/overlays.hpp"
#include "inspector/stage_view.hpp"
#include "support/rewinding_game.hpp"

namespace butai::inspector::moves_test {

const combat::MoveSet kMoves({{.name = "Jab",
                               .windUp = 0.1f,
                               .active = 0.05f,
                               .recovery = 0.2f,
                               .hits = {combat::HitShape::Thrust(1)},
                               .next = {"Jab"}}});

TEST(InspectingMoves, TheTimelineHasEachPhaseAndTheOverlayItsBladeAndBothScrub) {
  test::RewindingGame game;
  host::Host host{game};
  const TransitionLog log{host};
  AddFloor(game.stage, {10, 10});
  GameObject& added = game.stage.AddGameObject();
  added.SetPosition({0, 0.5f, 0});
  added.AddComponent(Collider::Sphere(0.5f));
  added.AddComponent(Body{});
  added.AddComponent(Fighter({.moves = &kMoves}));
  const Handle<> boxer = added;
  for (int tick = 1; tick <= 40; ++tick) {
    if (tick == 3 || tick == 10) added.GetComponent<Fighter>().Attack();
    host.Step({});
  }
  const auto phases = [&] {
    std::string text;
    for (const MovePhase& phase : DescribeObject(game.stage.Get(boxer), log).movePhases)
      text += phase.path + " " + std::to_string(phase.first) + "-" + std::to_string(phase.last) + " ";
    return text;
  };
  const auto blade = [&] {
    DrawList list;
    const GameObject* object = &game.stage.Get(boxer);
    detail::HitShapeOverlay().draw({&object, 1}, {}, list);
    return list.Lines().empty() ? colors::kClear : list.Lines()[0].color;
  };
  EXPECT_EQ(phases(), "Jab/WindUp 3-8 Jab/Active 9-11 Jab/WindUp 12-17 Jab/Active 18-20 Jab/Recovery 21-32 ");
  EXPECT_EQ(blade(), colors::kClear);
  game.Seek(10);
  EXPECT_EQ(phases(), "Jab/WindUp 3-8 Jab/Active 9-10 ");
  EXPECT_EQ(blade(), colors::kRed);
  game.Seek(4);
  EXPECT_EQ(blade(), colors::kYellow);
}

}  // namespace butai::inspector::moves_test
