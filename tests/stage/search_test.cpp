// Rays, overlaps, searches for the nearest and noises in a large crowd, against brute force.
#include <gtest/gtest.h>

#include <limits>

#include "butai/stage.hpp"
#include "support/crowd_property.hpp"
#include "support/misuse.hpp"

namespace butai::search_test {

using collision::Shape;
using Handles = std::vector<Handle<>>;

constexpr std::array<const char*, 2> kTags{"Red", "Blue"};

struct Listener : GameObject {
  int noises = 0;

  void OnEvent(const Event& event) override { noises += event.As<Noise>() != nullptr ? 1 : 0; }
};

struct Archer : Listener {};

// A few are far from the rest, which stretches every grid and tree.
Vec3 AnyPlace(Random& random) {
  const float spread = random.Chance(0.02f) ? 3000.0f : 25.0f;
  return random.InSphere() * Vec3(spread, 3, spread);
}

PerceptionOptions AnySenses(Random& random) {
  const float hearing = random.Chance(0.1f) ? random.Float(0, 6) : 1;
  const float eyeHeight = random.Chance(0.1f) ? random.Float(-2, 4) : 0;
  return {.eyeHeight = eyeHeight, .hearing = hearing, .hearingThroughWalls = 1};
}

void Spawn(Stage& stage, Random& random) {
  Listener& object = random.Chance(0.5f) ? stage.AddGameObject<Archer>() : stage.AddGameObject<Listener>();
  object.SetPosition(AnyPlace(random));
  object.AddTag(kTags[random.Int(0, 1)]);
  if (random.Chance(0.8f)) object.AddComponent(Perception({}, AnySenses(random)));
  if (random.Chance(0.1f)) return;
  const float size = random.Chance(0.03f) ? random.Float(3, 12) : random.Float(0.3f, 1);
  object.AddComponent(Collider{.kind = static_cast<collision::ShapeKind>(random.Int(0, 2)), .size = Vec3(size)});
  const float speed = random.Chance(0.05f) ? 60.0f : 3.0f;
  if (random.Chance(0.85f)) object.AddComponent(Body{.velocity = random.InSphere() * speed, .gravity = 0});
}

void Change(GameObject& object, GameObject& other, Random& random) {
  const char* tag = kTags[random.Int(0, 1)];
  switch (random.Int(0, 9)) {
    case 0:
      return object.Destroy();
    case 1:
      return object.SetEnabled(random.Chance(0.7f));
    case 2:
      return object.HasTag(tag) ? object.RemoveTag(tag) : object.AddTag(tag);
    case 3:
      return object.SetPosition(object.Position() + random.InSphere() * 0.2f);
    case 4:
      object.GetComponent<Transform>().position = AnyPlace(random);
      return;
    case 5:
      if (&other != &object && other.Parent().IsNull()) object.SetParent(other);
      return;
    case 6:
      if (auto* perception = object.FindComponent<Perception>()) perception->options = AnySenses(random);
      return;
    case 7:
      object.GetComponent<Transform>().scale = random.Float(0.5f, 2);
      return;
    case 8:
      if (std::as_const(object).FindComponent<Body>() != nullptr) return object.RemoveComponent<Body>();
      object.AddComponent(Body{.gravity = 0});
      return;
    default:
      return object.SetRotation(Euler(random.InSphere() * 3.0f));
  }
}

bool IsActive(const GameObject& object) {
  const GameObject* parent = object.Find(object.Parent());
  return object.IsEnabled() && (parent == nullptr || IsActive(*parent));
}

const GameObject& RootOf(const GameObject& object) {
  const GameObject* parent = object.Find(object.Parent());
  return parent != nullptr ? RootOf(*parent) : object;
}

// It reads the stage by const references alone, which tell the indices nothing.
struct Checker {
  Random random;
  int hits = 0;
  int found = 0;
  int heard = 0;

  void CheckShapes(const Stage& stage) {
    using Nearest = std::pair<float, std::uint32_t>;
    constexpr Nearest kMiss{2, 0};
    const Vec3 from = AnyPlace(random);
    const Vec3 to = random.Chance(0.2f) ? from + kUp * 2.0f : AnyPlace(random);
    const Shape probe = Shape::Capsule(from, 0.3f, random.Float(1, 4), Euler(to));
    const Shape area = Shape::Sphere(to, random.Float(0, 6));
    const QueryFilter filter{.bodies = random.Chance(0.7f)};
    Nearest ray = kMiss;
    Nearest sweep = kMiss;
    Handles overlapping;
    stage.ForEachObject([&](const GameObject& object) {
      const auto shape = object.WorldShape();
      if (!shape || (!filter.bodies && RootOf(object).FindComponent<Body>() != nullptr)) return;
      if (const auto hit = collision::Raycast(from, to, *shape)) ray = std::min(ray, {hit->fraction, object.Id()});
      if (const auto hit = collision::Sweep(probe, to - from, *shape))
        sweep = std::min(sweep, {hit->fraction, object.Id()});
      if (collision::Overlaps(area, *shape)) overlapping.emplace_back(object);
    });
    const auto nearest = [&](const std::optional<StageHit>& hit) {
      return hit ? Nearest(hit->fraction, hit->object.Id()) : kMiss;
    };
    EXPECT_EQ(nearest(stage.Raycast(from, to, filter)), ray);
    EXPECT_EQ(nearest(stage.Sweep(probe, to - from, filter)), sweep);
    EXPECT_EQ(stage.Overlap(area, filter), overlapping);
    hits += ray != kMiss ? 1 : 0;
  }

  void CheckNearest(const Stage& stage, const GameObject& asker) {
    const char* tag = kTags[random.Int(0, 1)];
    const Vec3 point = random.Chance(0.5f) ? asker.Position() : AnyPlace(random);
    NearestFilter filter{.ignore = asker};
    if (random.Chance(0.5f)) filter.maxDistance = random.Float(0, 10);
    const auto accepts = [](const Archer& archer) { return archer.Id() % 3 != 0; };
    const Archer* expected = nullptr;
    float best = filter.maxDistance * filter.maxDistance;
    for (const Handle<Archer> handle : stage.Group<Archer>(tag)) {
      const Archer& archer = stage.Get(handle);
      const float squared = LengthSquared(archer.Position() - point);
      const bool isNearer = expected == nullptr ? squared <= best : squared < best;
      if (!isNearer || &archer == &asker || !IsActive(archer) || !accepts(archer)) continue;
      expected = &archer;
      best = squared;
    }
    EXPECT_EQ(stage.FindNearest<Archer>(tag, point, filter, accepts), expected);
    found += expected != nullptr ? 1 : 0;
  }

  void CheckNoise(const Stage& stage, GameObject& source) {
    const float range = random.Float(0, 8);
    MakeNoise(source, {.range = range});
    stage.ForEachObject<Listener>([&](Listener& listener) {
      const auto* perception = std::as_const(listener).FindComponent<Perception>();
      const bool hears = perception != nullptr && &listener != &source && IsActive(listener) &&
                         Distance(listener.Position() + kUp * perception->options.eyeHeight, source.Position()) <=
                             range * perception->options.hearing;
      EXPECT_EQ(std::exchange(listener.noises, 0), hears ? 1 : 0) << listener.Id();
      heard += hears ? 1 : 0;
    });
  }

  void Meddle(Stage& stage) {
    const auto any = [&]() -> Listener& {
      const std::vector<Handle<Listener>> all = stage.Objects<Listener>();
      return stage.Get(all[random.Bits() % all.size()]);
    };
    for (int round = random.Int(0, 7); round > 0; --round) {
      while (stage.ObjectCount() < 400) Spawn(stage, random);
      if (random.Chance(0.02f))
        stage.ForEachObject([&](GameObject& object) { object.SetPosition(object.Position() + random.InSphere()); });
      GameObject& object = any();
      Change(object, any(), random);
      CheckShapes(stage);
      CheckNearest(stage, any());
      CheckNoise(stage, any());
      if (!random.Chance(0.3f)) continue;
      // Through one reference, there and back again, with queries in between.
      Vec3& position = any().GetComponent<Transform>().position;
      for (const Vec3 next : {position, AnyPlace(random), position}) {
        position = next;
        CheckShapes(stage);
        CheckNearest(stage, any());
      }
    }
  }
};

struct Meddler : GameObject {
  Checker* checker;

  explicit Meddler(Checker* used) : checker(used) {}
  void OnUpdate(float /*dt*/) override { checker->Meddle(GetStage()); }
  void OnLateUpdate(float /*dt*/) override { checker->Meddle(GetStage()); }
};

TEST(Searches, MatchBruteForceInACrowdThatKeepsChanging) {
  const int crowds = test::CrowdsToRun(4);
  Checker checker;
  for (int seed = 0; seed < crowds && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    checker.random = Random(seed);
    Stage stage;
    stage.AddGameObject<Meddler>(&checker);
    Snapshot snapshot;
    for (int tick = 0; tick < 50 && !HasFailure(); ++tick) {
      if (tick % 20 == 5) stage.TakeSnapshot(snapshot);
      if (tick % 20 == 12) stage.RestoreSnapshot(snapshot);
      if (seed % 2 == 1) checker.Meddle(stage);
      stage.Step();
    }
  }
  EXPECT_GT(checker.hits, 50 * crowds);
  EXPECT_GT(checker.found, 100 * crowds);
  EXPECT_GT(checker.heard, 500 * crowds);
}

GameObject& AddTagged(Stage& stage, Vec3 position) {
  GameObject& object = stage.AddGameObject();
  object.SetPosition(position);
  object.AddTag("Coin");
  object.AddComponent(Collider::Sphere(0.5f));
  return object;
}

TEST(FindNearest, TakesTheOlderOfTwoAsNearAndRefusesBadNumbers) {
  Stage stage;
  EXPECT_EQ(stage.FindNearest("Coin", {}), nullptr);
  const GameObject& first = AddTagged(stage, {2, 0, 0});
  for (int i = 0; i < 100; ++i) AddTagged(stage, {-2, 0, 0});
  // The first few searches scan the group, and later ones use a tree.
  for (int search = 0; search < 8; ++search) {
    EXPECT_EQ(stage.FindNearest("Coin", {}, {.maxDistance = 2}), &first);
    EXPECT_EQ(stage.FindNearest("Coin", {}, {.ignore = first})->Id(), first.Id() + 1);
    EXPECT_EQ(stage.FindNearest("Coin", {}, {.maxDistance = 1.9f}), nullptr);
  }
  EXPECT_MISUSE(static_cast<void>(stage.FindNearest("Coin", {}, {.maxDistance = -1})), "maxDistance");
  EXPECT_MISUSE(static_cast<void>(stage.FindNearest("Coin", Vec3(std::numeric_limits<float>::infinity()))), "finite");
}

TEST(ForEach, SkipsWhatTheVisitorAddsOrDestroys) {
  using Visitor = std::function<void(GameObject&)>;
  const std::array<std::function<void(Stage&, const Visitor&)>, 3> loops{
      [](Stage& stage, const Visitor& visit) { stage.ForEachObject(visit); },
      [](Stage& stage, const Visitor& visit) { stage.ForEachInGroup("Coin", visit); },
      [](Stage& stage, const Visitor& visit) { stage.ForEachOverlap(Shape::Sphere({}, 9), {}, visit); }};
  for (const auto& loop : loops) {
    Stage stage;
    for (int i = 0; i < 6; ++i) AddTagged(stage, Vec3(i, 0, 0));
    const Handles all = stage.Objects();
    Handles visited;
    loop(stage, [&](GameObject& object) {
      visited.emplace_back(object);
      AddTagged(stage, {});
      EXPECT_FALSE(stage.Overlap(Shape::Sphere({}, 1)).empty());
      if (Handle<>(object) != all[1]) return;
      for (const int index : {0, 1, 3}) stage.Get(all[index]).Destroy();
    });
    EXPECT_EQ(visited, (Handles{all[0], all[1], all[2], all[4], all[5]}));
  }
}

TEST(ForEach, InAGroupGoesOnWhenTagsAreRemoved) {
  Stage stage;
  for (int i = 0; i < 5; ++i) AddTagged(stage, {});
  int visits = 0;
  stage.ForEachInGroup("Coin", [&](GameObject& coin) {
    coin.RemoveTag("Coin");
    ++visits;
  });
  EXPECT_EQ(visits, 5);
  EXPECT_TRUE(stage.Group("Coin").empty());
}

}  // namespace butai::search_test
