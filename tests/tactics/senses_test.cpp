#include "tactics/arena.hpp"

namespace butai::test::arena {
namespace {

using tactics::ClueSource;
using tactics::Senses;

struct Watcher : GameObject {
  std::string events;

  void OnEvent(const Event& event) override {
    if (event.As<Senses::Noticed>() != nullptr) events += '+';
    if (event.As<Senses::Forgot>() != nullptr) events += '-';
  }
  [[nodiscard]] const Senses& Mind() const { return GetComponent<Senses>(); }
  [[nodiscard]] Handle<> Target() const { return Mind().FindTarget().value_or(tactics::KnownTarget{}).object; }
};

class Sensing : public testing::Test, public Arena {
 protected:
  Sensing() : Arena(false, 0) {}

  Watcher& AddWatcher(Vec3 place,
                      tactics::SensesOptions options = {.allyTag = "Guards", .enemyTags = {"Heroes", "Wolves"}}) {
    Watcher& watcher = stage.AddGameObject<Watcher>();
    watcher.SetPosition(place);
    watcher.AddComponent(Senses(std::move(options)));
    return watcher;
  }
  GameObject& AddTagged(Vec3 place, const char* tag = "Heroes") {
    GameObject& object = stage.AddGameObject();
    object.SetPosition(place);
    object.AddTag(tag);
    return object;
  }
};

TEST_F(Sensing, InAFreeForAllNobodyIsItsOwnTarget) {
  std::vector<const Watcher*> all;
  for (const float z : {0.0f, 1.0f, 2.0f})
    all.push_back(
        &AddWatcher({0, 0, z}, {.allyTag = "All", .enemyTags = {"All"}, .perception = {.fieldOfView = 2 * kPi}}));
  Play(300, [&] {
    for (const Watcher* watcher : all) EXPECT_NE(watcher->Target(), Handle<>(*watcher));
  });
  for (const Watcher* watcher : all) EXPECT_EQ(watcher->events, "++");
}

TEST_F(Sensing, ATargetThatLosesItsTagIsLostButOneThatWasOnlyAlertedIsKept) {
  Watcher& watcher = AddWatcher({0, 0, 0});
  GameObject& hero = AddTagged({0, 0, 3});
  Until([&] { return watcher.events == "+"; });
  hero.RemoveTag("Heroes");
  Until([&] { return watcher.events == "+-"; }, 30);
  watcher.GetComponent<Senses>().Notice(hero);
  Play(300);
  EXPECT_EQ(watcher.Target(), Handle<>(hero));
}

TEST_F(Sensing, AwarenessGrowsFasterCloseByAndFadesOutOfSight) {
  const Watcher& distant = AddWatcher({0, 0, 0}, {.enemyTags = {"Heroes"}});
  const Watcher& close = AddWatcher({0, 0, 7}, {.enemyTags = {"Heroes"}});
  GameObject& hero = AddTagged({0, 0, 8});
  AddTagged({0, 0, 7.5f}, "Sheep");
  const int first = Until([&] { return close.events == "+"; });
  EXPECT_NEAR(first, 12, 6);
  EXPECT_NEAR(first + Until([&] { return distant.events == "+"; }), 60, 6);
  EXPECT_EQ(distant.Mind().Known().size(), 1U);
  hero.Teleport({0, 0, -20});
  Play(240);
  const tactics::KnownTarget known = distant.Mind().FindTarget().value();
  EXPECT_NEAR(known.awareness, 0.5f, 0.03f);
  EXPECT_NEAR(known.clue.age, 4, 0.11f);
  EXPECT_TRUE(!known.isVisible && known.clue.position == Vec3(0, 0, 8));
  EXPECT_NEAR(Until([&] { return distant.events == "+-"; }), 240, 12);
}

TEST_F(Sensing, HasAVerticalLimitAndWallsBlockIt) {
  Wall({19, 2}, {21, 3});
  const tactics::SensesOptions options{.enemyTags = {"Heroes"}, .perception = {.sightAbove = 2, .sightBelow = 5}};
  const std::array<std::pair<Vec3, bool>, 5> cases{
      {{{0, 1.9f, 4}, true}, {{0, 2.1f, 4}, false}, {{0, 0, 4}, false}, {{0, -4.9f, 4}, true}, {{0, -5.1f, 4}, false}}};
  for (std::size_t i = 0; i < cases.size(); ++i) {
    const Vec3 place(static_cast<float>(i) * 10, 1, 0);
    const Watcher& watcher = AddWatcher(place, options);
    AddTagged(place + cases[i].first);
    Play(70);
    EXPECT_EQ(watcher.events == "+", cases[i].second) << i;
  }
}

TEST_F(Sensing, NewsReachesAlliesInRangeButIsNotPassedOnAndDiesOut) {
  const Watcher& witness = AddWatcher({0, 0, 0});
  const Watcher& ally = AddWatcher({0, 0, -10});
  const Watcher& beyond = AddWatcher({0, 0, -20});
  const Watcher& stranger = AddWatcher({1, 0, -10}, {.allyTag = "Bandits", .enemyTags = {"Heroes"}});
  GameObject& hero = AddTagged({0, 0, 4});
  Until([&] { return witness.events == "+"; });
  Until([&] { return ally.events == "+"; }, 2);
  hero.SetPosition({1, 0, 5});
  Play(600);
  const tactics::KnownTarget told = ally.Mind().FindTarget().value();
  EXPECT_TRUE(told.source == ClueSource::Told && told.clue.position == hero.Position() && told.clue.age < 1.2f);
  hero.Teleport({100, 0, 0});
  Play(520);
  EXPECT_EQ(witness.events + ally.events + beyond.events + stranger.events, "+-+-");
}

TEST_F(Sensing, ANoiseMakesItSuspectAndAnAlertMakesItAware) {
  Watcher& guard = AddWatcher({0, 0, 0});
  GameObject& hero = AddTagged({0, 0, -3});
  MakeNoise(AddTagged({1, 0, -3}, "Sheep"), {});
  EXPECT_FALSE(guard.Mind().FindSuspect());
  for (int step = 0; step < 30; ++step) MakeNoise(hero, {}), Play(1);
  EXPECT_EQ(guard.Mind().FindSuspect().value().source, ClueSource::Heard);
  EXPECT_FALSE(guard.Mind().FindTarget());
  guard.GetComponent<Senses>().Notice(hero);
  Play(1);
  EXPECT_EQ(guard.Target(), Handle<>(hero));
  hero.Destroy();
  EXPECT_FALSE(guard.Mind().FindTarget());
  Play(7);
  EXPECT_EQ(guard.events, "+-");
}

TEST_F(Sensing, KeepsItsTargetUntilAnotherIsClearlyNearerEvenInACrowd) {
  const Watcher& guard = AddWatcher({0, 0, 0});
  const GameObject& first = AddTagged({0, 0, 5});
  Play(60);
  for (int i = 0; i < 100; ++i) AddTagged({static_cast<float>(i) / 50 - 1, 0, 4}, "Wolves");
  Play(200, [&] { ASSERT_EQ(guard.Target(), Handle<>(first)); });
  const GameObject& close = AddTagged({0, 0, 1.5f}, "Wolves");
  Until([&] { return guard.Target() == Handle<>(close); }, 40);
}

TEST_F(Sensing, InARandomBattleEachNoticedHasOneLostAndAllThatIsVisibleCanBeSeen) {
  Random random(9);
  std::vector<Watcher*> all;
  for (int i = 0; i < 120; ++i) {
    const std::array<std::string, 3> teams{"A", "B", "C"};
    const Vec3 place = Flatten(random.InSphere()) * 15.0f + kUp;
    if (i % 10 == 0) Wall(ToGround(place) + 1.0f, ToGround(place) + 3.0f);
    all.push_back(&AddWatcher(
        place, {.allyTag = teams[i % 3], .enemyTags = {teams[(i + 1) % 3], teams[(i + 2) % 3]}, .forgetTime = 1}));
  }
  Play(200, [&] {
    for (Watcher* one : all) one->SetRotation(one->Rotation() * Yaw(random.Float(0, 0.1f)));
  });
  Play(7);
  int visible = 0;
  for (const Watcher* one : all) {
    int aware = 0;
    for (const tactics::KnownTarget& known : one->Mind().Known()) {
      aware += known.isAware ? 1 : 0;
      visible += known.isVisible ? 1 : 0;
      EXPECT_FALSE(stage.Get(known.object).HasTag(one->Mind().options.allyTag));
      EXPECT_TRUE(!known.isVisible || one->GetComponent<Perception>().CanSeeObject(stage.Get(known.object)));
    }
    EXPECT_EQ(std::ranges::count(one->events, '+') - std::ranges::count(one->events, '-'), aware);
  }
  EXPECT_GT(visible, 200);
}

}  // namespace
}  // namespace butai::test::arena
