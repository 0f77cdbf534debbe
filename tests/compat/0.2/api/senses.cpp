// Awareness of many targets, and news among allies.
#include <gtest/gtest.h>

#include <butai/tactics.hpp>

namespace compat::senses {

using namespace butai;
using namespace butai::tactics;

struct Watcher : GameObject {
  std::vector<Handle<>> noticed;
  std::vector<Handle<>> forgotten;

  void OnEvent(const Event& event) override {
    if (const auto* news = event.As<Senses::Noticed>()) noticed.push_back(news->target);
    if (const auto* news = event.As<Senses::Forgot>()) forgotten.push_back(news->target);
  }
};

constexpr Vec3 kInSight{0, 0, 7.5f};
constexpr Vec3 kBehind{0, 0, -4};

// The watcher is at the origin, and faces +Z.
struct Watch {
  explicit Watch(const SensesOptions& options, Vec3 place = kInSight) : senses(watcher.AddComponent(Senses(options))) {
    senses.options.enemyTags = {"Wolves", "Heroes"};
    hero.AddTag("Heroes");
    hero.SetPosition(place);
  }
  void Wait(int ticks) {
    for (int tick = 0; tick < ticks; ++tick) stage.Step();
  }

  Stage stage;
  GameObject& hero = stage.AddGameObject();
  Watcher& watcher = stage.AddGameObject<Watcher>();
  Senses& senses;
};

TEST(Awareness, GrowsInSightOfAnEnemy) {
  for (const float noticeTime : {0.2f, 2.0f}) {
    Watch watch({.noticeTime = noticeTime});
    watch.stage.AddGameObject().SetPosition({0, 0, 3});
    watch.Wait(45);
    const KnownTarget known = watch.senses.FindSuspect().value();
    EXPECT_TRUE(known.object == Handle<>(watch.hero) && known.isVisible && known.source == ClueSource::Seen);
    EXPECT_EQ(known.clue.position, kInSight);
    EXPECT_EQ(known.isAware, noticeTime < 1);
    EXPECT_EQ(known.awareness == 1, known.isAware);
    EXPECT_EQ(watch.senses.FindTarget().has_value(), known.isAware);
    EXPECT_EQ(watch.senses.Known().size(), 1U);
    watch.Wait(120);
    EXPECT_EQ(watch.watcher.noticed, std::vector<Handle<>>{watch.hero});
  }
}

TEST(Awareness, FadesOutOfSight) {
  for (const float forgetTime : {1.0f, 8.0f}) {
    Watch watch({.forgetTime = forgetTime}, kBehind);
    watch.senses.Notice(watch.hero);
    watch.Wait(30);
    const KnownTarget known = watch.senses.FindKnown(watch.hero).value();
    EXPECT_TRUE(known.isAware && !known.isVisible && known.source == ClueSource::Told);
    watch.Wait(60);
    EXPECT_EQ(watch.senses.Known().empty(), forgetTime == 1);
    EXPECT_EQ(watch.watcher.forgotten.empty(), forgetTime == 8);
    watch.hero.Destroy();
    watch.Wait(15);
    EXPECT_EQ(watch.watcher.forgotten, watch.watcher.noticed);
  }
}

TEST(Awareness, RisesWithANoise) {
  for (const float awareness : {0.3f, 1.0f}) {
    Watch watch({.noiseAwareness = awareness}, kBehind);
    watch.Wait(2);
    MakeNoise(watch.hero, {10});
    watch.Wait(2);
    const KnownTarget known = watch.senses.FindKnown(watch.hero).value();
    EXPECT_NEAR(known.awareness, awareness, 0.1f);
    EXPECT_EQ(known.isAware, awareness == 1);
    EXPECT_EQ(known.source, ClueSource::Heard);
  }
}

TEST(Awareness, SpreadsToAlliesInRange) {
  const auto isTold = [](const char* tag, float newsRange) {
    Watch watch({.allyTag = "Guards", .noticeTime = 0, .newsRange = newsRange});
    GameObject& other = watch.stage.AddGameObject();
    other.SetPosition({0, 0, -6});
    const Senses& senses = other.AddComponent(Senses({.allyTag = tag, .enemyTags = {"Heroes"}}));
    watch.Wait(90);
    EXPECT_TRUE(watch.watcher.HasTag("Guards"));
    return senses.FindTarget() && senses.FindTarget()->source == ClueSource::Told;
  };
  EXPECT_TRUE(isTold("Guards", 8));
  EXPECT_FALSE(isTold("Guards", 4));
  EXPECT_FALSE(isTold("Cooks", 8));
}

TEST(Sight, HasLimitsAboveAndBelow) {
  const auto sees = [](const PerceptionOptions& eyes, float y) {
    Watch watch({.perception = eyes}, {0, y, 4});
    watch.Wait(20);
    const bool canSee = watch.watcher.GetComponent<Perception>().CanSeeObject(watch.hero);
    EXPECT_EQ(watch.senses.FindSuspect().has_value(), canSee);
    return canSee;
  };
  EXPECT_TRUE(sees({.sightAbove = 1}, -2));
  EXPECT_FALSE(sees({.sightAbove = 1}, 2));
  EXPECT_TRUE(sees({.sightBelow = 1}, 2));
  EXPECT_FALSE(sees({.sightBelow = 1}, -2));
}

}  // namespace compat::senses
