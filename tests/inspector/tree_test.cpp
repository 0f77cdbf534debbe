// What the inspector reads of trees and tactics.
#include <gtest/gtest.h>

#include <algorithm>

#include "butai/tactics.hpp"
#include "inspector/stage_view.hpp"
#include "support/rewinding_game.hpp"
#include "world/inspect.hpp"

namespace butai::inspector::tree_test {

struct Thief : GameObject {
  Handle<> hero;

  [[nodiscard]] float Time() const { return static_cast<float>(GetStage().TickCount()); }
};

const BehaviourTree kThief([](TreeBuilder<Thief>& t) {
  const auto hide = t.Run("Hide", [](Thief& thief) { tactics::GoToSpot(thief, {.hiddenFrom = thief.hero}); });
  const auto stab =
      t.While("my turn", [](Thief& thief) { return tactics::TakeTurn(thief, thief.hero); }, t.Wait("Stab", 9));
  t.UtilityChoice({hide.Weight(0.4f), stab.Score("time", &Thief::Time, bt::Curve::Linear(0, 40))}, {.interval = 0});
});

class InspectingTrees : public testing::Test {
 protected:
  InspectingTrees() {
    AddFloor(stage, {30, 30});
    AddBox(stage, {.size = {3, 2, 1}, .position = {0, 1, 3}});
    Thief& added = stage.AddGameObject<Thief>();
    added.SetPosition({3, 0.5f, 3});
    added.hero = stage.AddGameObject();
    stage.Get(added.hero).SetPosition(kUp);
    added.AddComponent(Collider::Sphere(0.5f));
    added.AddComponent(
        Agent{.map = stage.AddGameObject<CellMap>(CellMapOptions{.origin = {-15, 0, -15}, .width = 30, .height = 30})});
    added.AddBehaviourTree(kThief);
    thief = added;
    for (int tick = 0; tick < 30; ++tick) host.Step({});
  }
  [[nodiscard]] ObjectDetails Details() const { return DescribeObject(stage.Get(thief), log); }
  [[nodiscard]] std::string Log() const {
    std::string text;
    const ObjectDetails details = Details();
    for (const LogLine& line : details.decisions.at(0).log)
      text += std::to_string(line.tick) + " " + line.text + ": " + line.cause + "\n";
    return text;
  }

  test::RewindingGame game;
  Stage& stage = game.stage;
  host::Host host{game};
  TransitionLog log{host};
  Handle<Thief> thief;
};

TEST_F(InspectingTrees, TheLogAndTheScoresSayWhyAndScrub) {
  EXPECT_EQ(Log(), R"(1 Hide starts: "Hide" has the best score
21 Hide aborted: "my turn" has the best score
21 my turn starts: "my turn" is true
21 Stab starts: "my turn" is true
)");
  host.Seek(10);
  EXPECT_EQ(Log(), "1 Hide starts: \"Hide\" has the best score\n");
  const std::vector<bt::Scoring> scores = Details().decisions.at(0).scores;
  ASSERT_EQ(scores.size(), 3U);
  EXPECT_TRUE(scores[0].score == 0.5f && scores[1].input == 10 && scores[2].score == 0.25f);
}

TEST_F(InspectingTrees, ShowsWhoHoldsATurnAndWhyEachSpotLost) {
  const std::vector<Section> sections = Details().sections;
  const std::vector<Field>& fields = std::ranges::find(sections, "tactics", &Section::title)->fields;
  EXPECT_EQ(fields.at(0).name + " " + fields.at(0).value, "on GameObject #4 holds a turn for While my turn");
  EXPECT_EQ(std::ranges::count(fields, "no cover", &Field::name), 1);

  host.Seek(10);
  DrawList list;
  const std::array<const GameObject*, 1> shown{&stage.Get(thief)};
  for (const detail::Overlay& overlay : detail::OverlaysOf(stage)) {
    if (overlay.name == "Spots") overlay.draw(shown, {}, list);
  }
  EXPECT_GT(list.Labels().size(), 100U);
}

}  // namespace butai::inspector::tree_test
