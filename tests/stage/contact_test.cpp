// Contacts, layers, triggers and queries while the stage changes under them.
#include <gtest/gtest.h>

#include <algorithm>
#include <limits>
#include <map>

#include "butai/collision.hpp"
#include "butai/stage.hpp"
#include "physics_scenes.hpp"
#include "support/crowd_property.hpp"
#include "support/misuse.hpp"

namespace butai::contact_test {

using collision::Shape;
using test::AddFixed;
using test::AddMoving;
using test::Probe;
using test::StepFor;
using Handles = std::vector<Handle<>>;

constexpr Body kFloating{.gravity = 0};

// Writes "+" for each Enter and "-" for each Exit.
template <int Kind>
struct Ear : Behaviour {
  explicit Ear(std::string* heard) : log(heard) {}
  void OnCollisionEnter(const Contact& /*contact*/) override { *log += '+'; }
  void OnCollisionExit(const Contact& /*contact*/) override { *log += '-'; }
  std::string* log;
};

struct Parting {
  const char* name;
  void (*apply)(GameObject& object, bool isApart);
};

const std::array<Parting, 8> kPartings{{
    {"disable", [](GameObject& object, bool isApart) { object.SetEnabled(!isApart); }},
    {"collider off", [](GameObject& object, bool isApart) { object.GetComponent<Collider>().enabled = !isApart; }},
    {"teleport", [](GameObject& object, bool isApart) { object.Teleport(object.Position() + (isApart ? 9.f : -9.f)); }},
    {"resize",
     [](GameObject& object, bool isApart) { object.GetComponent<Collider>().size = Vec3(isApart ? .1f : 1); }},
    {"scale", [](GameObject& object, bool isApart) { object.GetComponent<Transform>().scale = isApart ? .1f : 1; }},
    {"layer", [](GameObject& object, bool isApart) { object.GetComponent<Collider>().layer = isApart ? 2 : 1; }},
    {"meets", [](GameObject& object, bool isApart) { object.GetComponent<Collider>().meets = isApart ? 2 : 1; }},
    {"destroy", [](GameObject& object, bool /*isApart*/) { object.Destroy(); }},
}};

void PartAndRejoin(const Parting& parting, int bodies, bool trigger, int side) {
  SCOPED_TRACE(testing::Message() << parting.name << ", bodies " << bodies << ", trigger " << trigger << ", " << side);
  std::array<std::string, 2> logs;
  Stage stage;
  Handles pair;
  for (int i = 0; i < 2; ++i) {
    auto& object = stage.AddGameObject();
    object.SetPosition({static_cast<float>(i) * (trigger ? 0.9f : 1), 0, 0});
    object.AddComponent(Collider{.trigger = trigger && i == 0, .meets = 1});
    if (i < bodies) object.AddComponent(kFloating);
    object.AddComponent(Ear<0>(&logs[i]));
    pair.emplace_back(object);
  }
  std::string expected = "+";
  for (const bool isApart : {true, false, true}) {
    StepFor(stage, 2);
    EXPECT_EQ(logs, (std::array{expected, expected}));
    if (stage.Find(pair[side]) == nullptr) return;
    parting.apply(stage.Get(pair[side]), isApart);
    expected += isApart ? '-' : '+';
  }
}

TEST(Contacts, EndOnBothSidesWhateverPartsThem) {
  for (const Parting& parting : kPartings) {
    for (const int side : {0, 1}) {
      for (const int bodies : {0, 1, 2}) PartAndRejoin(parting, bodies, true, side);
      for (const int bodies : {1, 2}) PartAndRejoin(parting, bodies, false, side);
    }
  }
}

TEST(Contacts, GiveEachSideThePointAndItsOwnNormal) {
  Stage stage;
  const Probe& wall = AddFixed(stage, Collider::Box({1, 4, 4}), {2, 0, 0});
  const Probe& post = AddFixed(stage, Collider::Box({1, 9, 1}), {2.5f, 0, 0});
  const Probe& ball = AddMoving(stage, Collider::Sphere(0.5f), {0, 1, 0}, {.velocity = {6, 0, 0}, .gravity = 0});
  StepFor(stage, 30);
  EXPECT_EQ(ball.log, "+");
  EXPECT_NEAR(ball.stays, 20, 1);
  EXPECT_EQ(wall.stays, ball.stays);
  EXPECT_LT(Distance(ball.normal, {-1, 0, 0}), 1e-4f);
  EXPECT_EQ(wall.normal, -ball.normal);
  EXPECT_LT(Distance(wall.point, {1.5f, 1, 0}), 1e-3f);
  EXPECT_EQ(post.log, "") << "fixed colliders that are both solid never report";
}

TEST(Contacts, BalanceForABehaviourThatComesAndGoesMidway) {
  std::string early;
  std::string late;
  Stage stage;
  Probe& zone = AddFixed(stage, Collider::Sphere(2).AsTrigger(), {});
  Probe& visitor = AddFixed(stage, Collider::Sphere(1), {});
  Ear<0>& first = zone.AddComponent(Ear<0>(&early));
  stage.Step();
  zone.AddComponent(Ear<1>(&late));
  first.enabled = false;
  stage.Step();
  EXPECT_EQ(early + " " + late, "+- +");
  first.enabled = true;
  stage.Step();
  first.enabled = false;
  stage.Step();
  zone.RemoveComponent<Ear<0>>();
  StepFor(stage, 2);
  EXPECT_EQ(early + " " + late, "+-+- +");
  visitor.Destroy();
  stage.Step();
  EXPECT_EQ(late + " " + zone.log, "+- +-");
}

TEST(Contacts, APickupThatSwitchesItselfOffIsTakenOnce) {
  struct Coin : GameObject {
    void OnCollisionEnter(const Contact& /*contact*/) override { SetEnabled(false); }
  };
  Stage stage;
  stage.AddGameObject<Coin>().AddComponent(Collider::Sphere(2).AsTrigger());
  const Probe& first = AddMoving(stage, Collider::Sphere(0.4f), {1, 0, 0}, kFloating);
  const Probe& second = AddMoving(stage, Collider::Sphere(0.4f), {-1, 0, 0}, kFloating);
  StepFor(stage, 2);
  EXPECT_EQ(first.log + " " + second.log, "+- ");
}

TEST(Contacts, NeedBothLayersToAgreeAndSkipOneFamily) {
  constexpr Layers kGhosts = 2;
  Stage stage;
  Probe& wall = AddFixed(stage, Collider::Box({1, 20, 20}), {2, 0, 0});
  wall.GetComponent<Collider>().meets = ~kGhosts;
  const Body flying{.velocity = {6, 0, 0}, .gravity = 0};
  const Probe& ghost = AddMoving(stage, {.layer = kGhosts}, {0, 0, 0}, flying);
  const Probe& aloof = AddMoving(stage, {.meets = kGhosts}, {0, 3, 0}, flying);
  const Probe& plain = AddMoving(stage, {}, {0, 6, 0}, flying);
  const Probe& sensor = AddMoving(stage, {.trigger = true}, {0, -3, 0}, flying);
  Probe& hat = AddFixed(stage, Collider::Sphere(0.2f), {0, 6.5f, 0});
  hat.SetParent(plain);
  StepFor(stage, 60);
  EXPECT_EQ(ghost.log + aloof.log + hat.log, "");
  EXPECT_EQ(plain.log + " " + sensor.log, "+ +-");
  for (const Probe* passer : {&ghost, &aloof, &sensor}) EXPECT_NEAR(passer->Position().x, 6, 1e-3f);
  EXPECT_LT(Distance(plain.Position(), {1, 6, 0}), 0.01f);
}

// What the listeners of a random run have been told, by listener, kind of listener and other object.
struct Ledger {
  std::map<std::array<std::uint32_t, 3>, bool> open;  // Holds whether the Enter said "trigger".
  int enters = 0;
  int hits = 0;
  Random random;
};

void Meddle(Stage& stage, Ledger& ledger);

template <class Base, std::uint32_t Kind>
struct Auditor : Base {
  explicit Auditor(Ledger* book) : ledger(book) {}
  void OnCreate() override {
    if constexpr (Kind == 0) {
      id = this->Id();
    } else {
      id = this->Owner().Id();
    }
  }
  void OnCollisionEnter(const Contact& contact) override {
    EXPECT_TRUE(ledger->open.insert({{id, Kind, contact.other.Id()}, contact.trigger}).second) << "a second Enter";
    ++ledger->enters;
    MaybeMeddle();
  }
  void OnCollisionStay(const Contact& contact) override { ExpectOpen(contact); }
  void OnCollisionExit(const Contact& contact) override {
    ExpectOpen(contact);
    ledger->open.erase({id, Kind, contact.other.Id()});
    MaybeMeddle();
  }
  void OnUpdate(float /*dt*/) override { MaybeMeddle(); }
  void OnLateUpdate(float /*dt*/) override { MaybeMeddle(); }
  void OnDestroy() override {
    const auto next = ledger->open.lower_bound({id, Kind, 0});
    EXPECT_FALSE(next != ledger->open.end() && next->first[0] == id && next->first[1] == Kind) << "an Exit is owed";
  }

  void ExpectOpen(const Contact& contact) const {
    const auto entry = ledger->open.find({id, Kind, contact.other.Id()});
    ASSERT_TRUE(entry != ledger->open.end()) << "no Enter came first";
    EXPECT_EQ(entry->second, contact.trigger);
  }
  void MaybeMeddle() {
    if (ledger->random.Chance(0.02f)) Meddle(this->GetStage(), *ledger);
  }

  Ledger* ledger;
  std::uint32_t id = 0;
};

Vec3 AnyPlace(Random& random) { return random.InSphere() * 3.0f; }

Collider AnyCollider(Random& random) {
  return {.kind = static_cast<collision::ShapeKind>(random.Int(0, 2)),
          .size = random.InSphere() + 1.5f,
          .trigger = random.Chance(0.4f),
          .layer = static_cast<Layers>(random.Int(1, 3)),
          .meets = static_cast<Layers>(random.Int(1, 3))};
}

void Spawn(Stage& stage, Ledger& ledger) {
  Random& random = ledger.random;
  auto& object = stage.AddGameObject<Auditor<GameObject, 0>>(&ledger);
  object.SetPosition(AnyPlace(random));
  object.AddComponent(AnyCollider(random));
  if (random.Chance(0.4f)) object.AddComponent(Body{.velocity = AnyPlace(random), .gravity = 0});
}

bool IsWithin(const Stage& stage, Handle<> object, Handle<> ancestor) {
  while (!object.IsNull() && object != ancestor) object = stage.Get(object).Parent();
  return !object.IsNull();
}

// By const references alone, which tell the stage's index nothing.
std::vector<std::pair<Handle<>, Shape>> ShapesSeenBy(const Stage& stage, const QueryFilter& filter) {
  std::vector<std::pair<Handle<>, Shape>> shapes;
  for (const Handle<> handle : stage.Objects()) {
    const GameObject& object = stage.Get(handle);
    const auto shape = object.WorldShape();
    if (!shape || IsWithin(stage, handle, filter.ignore)) continue;
    const GameObject* root = &object;
    while (!root->Parent().IsNull()) root = stage.Find(root->Parent());
    const auto& collider = object.GetComponent<Collider>();
    if ((collider.layer & filter.layers) == 0 || (collider.trigger && !filter.triggers)) continue;
    if (filter.bodies || root->FindComponent<Body>() == nullptr) shapes.emplace_back(handle, *shape);
  }
  return shapes;
}

void ExpectQueriesAsBruteForce(const Stage& stage, Ledger& ledger, Vec3 toward) {
  using Nearest = std::pair<float, std::uint32_t>;
  constexpr Nearest kMiss{2, 0};
  Random& random = ledger.random;
  const Handles all = stage.Objects();
  QueryFilter filter{static_cast<Layers>(random.Int(1, 3)), {}, random.Chance(0.7f), random.Chance(0.7f)};
  if (!all.empty() && random.Chance(0.3f)) filter.ignore = all[random.Bits() % all.size()];
  const Vec3 from = toward + AnyPlace(random) * 0.5f;
  const Shape probe = Shape::Capsule(from, 0.3f, 1.5f, Euler(from));
  const Shape area = Shape::Sphere(toward, 1);

  Nearest ray = kMiss;
  Nearest sweep = kMiss;
  Handles overlapping;
  for (const auto& [handle, shape] : ShapesSeenBy(stage, filter)) {
    if (const auto hit = collision::Raycast(from, toward, shape)) ray = std::min(ray, {hit->fraction, handle.Id()});
    if (const auto hit = collision::Sweep(probe, toward - from, shape)) {
      sweep = std::min(sweep, {hit->fraction, handle.Id()});
    }
    if (collision::Overlaps(area, shape)) overlapping.push_back(handle);
  }
  const auto nearest = [&](const std::optional<StageHit>& hit) {
    return hit ? Nearest(hit->fraction, hit->object.Id()) : kMiss;
  };
  EXPECT_EQ(nearest(stage.Raycast(from, toward, filter)), ray);
  EXPECT_EQ(nearest(stage.Sweep(probe, toward - from, filter)), sweep);
  EXPECT_EQ(stage.Overlap(area, filter), overlapping);
  ledger.hits += ray != kMiss ? 1 : 0;
}

template <class T>
void AddOrRemove(GameObject& object, const T& component) {
  if (std::as_const(object).FindComponent<T>() == nullptr) {
    object.AddComponent(component);
  } else {
    object.RemoveComponent<T>();
  }
}

// Queries run between taking a reference and writing through it.
template <class T, class Change>
void ChangeLate(GameObject& object, Ledger& ledger, const Change& change) {
  T* component = object.FindComponent<T>();
  for (int i = ledger.random.Int(0, 3); i > 0; --i) ExpectQueriesAsBruteForce(object.GetStage(), ledger, {});
  if (component != nullptr) change(*component);
}

void Meddle(Stage& stage, Ledger& ledger) {
  Random& random = ledger.random;
  const Handles all = stage.Objects();
  if (all.empty()) return;
  GameObject& object = stage.Get(all[random.Bits() % all.size()]);
  const Handle<> other = all[random.Bits() % all.size()];
  const std::array<std::function<void()>, 15> changes{
      [&] { object.Destroy(); },
      [&] { object.SetEnabled(random.Chance(0.7f)); },
      [&] { object.Teleport(AnyPlace(random)); },
      [&] { object.SetRotation(Euler(AnyPlace(random))); },
      [&] { object.SetParent(IsWithin(stage, other, object) || random.Chance(0.5f) ? Handle<>() : other); },
      [&] { AddOrRemove(object, AnyCollider(random)); },
      [&] { AddOrRemove(object, kFloating); },
      [&] { AddOrRemove(object, Auditor<Behaviour, 1>(&ledger)); },
      [&] { AddOrRemove(object, Auditor<Behaviour, 2>(&ledger)); },
      [&] { ChangeLate<Auditor<Behaviour, 1>>(object, ledger, [](Behaviour& b) { b.enabled = !b.enabled; }); },
      [&] { ChangeLate<Body>(object, ledger, [](Body& body) { body.enabled = !body.enabled; }); },
      [&] { ChangeLate<Body>(object, ledger, [](Body& body) { body.mass = body.mass == 1 ? kInfiniteMass : 1; }); },
      [&] { ChangeLate<Collider>(object, ledger, [&](Collider& collider) { collider = AnyCollider(random); }); },
      [&] { ChangeLate<Collider>(object, ledger, [&](Collider& collider) { collider.enabled = random.Chance(.7f); }); },
      [&] { ChangeLate<Transform>(object, ledger, [&](Transform& place) { place.position = AnyPlace(random); }); },
  };
  changes[random.Bits() % changes.size()]();
  ExpectQueriesAsBruteForce(stage, ledger, object.Position());
}

void RunAtRandom(Stage& stage, Ledger& ledger, int ticks) {
  for (int tick = 0; tick < ticks && !testing::Test::HasFailure(); ++tick) {
    while (stage.ObjectCount() < 30) Spawn(stage, ledger);
    if (ledger.random.Chance(0.5f)) Meddle(stage, ledger);
    stage.Step();
  }
}

TEST(Contacts, BalanceAndQueriesMatchBruteForceUnderRandomChanges) {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    SCOPED_TRACE(seed);
    Ledger ledger{.open = {}, .random = Random(seed)};
    Stage stage;
    stage.AddScene("empty", [](Stage&) {});
    RunAtRandom(stage, ledger, 300);
    stage.ChangeScene("empty");
    EXPECT_TRUE(ledger.open.empty());
    EXPECT_GT(ledger.enters, 200);
    EXPECT_GT(ledger.hits, 200);
  }
}

TEST(Queries, AndContactsOweNothingToWhatARestoredStageRanBefore) {
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    SCOPED_TRACE(seed);
    Ledger ledger{.open = {}, .random = Random(seed)};
    Stage stage;
    RunAtRandom(stage, ledger, 40);
    Snapshot snapshot;
    stage.TakeSnapshot(snapshot);
    const Ledger saved = ledger;
    const auto replay = [&](Stage& host, Random random, int ticks) {
      host.RestoreSnapshot(snapshot);
      ledger = saved;
      ledger.random = random;
      RunAtRandom(host, ledger, ticks);
      return host.Hash();
    };
    Stage fresh;
    const std::uint64_t expected = replay(fresh, saved.random, 40);
    for (const int detour : {1, 30}) {
      EXPECT_NE(replay(stage, Random(seed, 1), detour), expected);
      EXPECT_EQ(replay(stage, saved.random, 40), expected);
    }
  }
}

// After a restore, the broad phase reads every collider. Otherwise it reads only those that may have changed.
TEST(Queries, AndContactsAreTheSameIfTheBroadPhaseIsMadeAgainInEveryTick) {
  for (int seed = 0; seed < test::CrowdsToRun(6); ++seed) {
    const auto run = [&](bool restores) {
      Ledger ledger{.open = {}, .random = Random(seed, 2)};
      Stage stage;
      std::vector<std::uint64_t> hashes;
      Snapshot snapshot;
      while (hashes.size() < 150) {
        RunAtRandom(stage, ledger, 1);
        hashes.push_back(stage.Hash());
        stage.TakeSnapshot(snapshot);
        if (restores) stage.RestoreSnapshot(snapshot);
      }
      return hashes;
    };
    ASSERT_EQ(run(false), run(true)) << "seed " << seed;
  }
}

TEST(Queries, SeeWritesThroughAReferenceKeptByTheLoop) {
  Stage stage;
  auto& door = stage.AddGameObject();
  Collider& collider = door.AddComponent(Collider::Box({1, 1, 1}));
  stage.Step();
  EXPECT_FALSE(stage.Raycast({3, 0, -5}, {3, 0, 5}));
  collider.size.x = 8;
  const auto hit = stage.Raycast({3, 0, -5}, {3, 0, 5});
  ASSERT_TRUE(hit);
  EXPECT_EQ(hit->object, Handle<>(door));
  EXPECT_FLOAT_EQ(hit->fraction, 0.45f);
  EXPECT_LT(Distance(hit->point, {3, 0, -0.5f}), 1e-5f);
  EXPECT_EQ(hit->normal, Vec3(0, 0, -1));
}

TEST(Queries, NameASenselessColliderAndRecoverOnceItGoes) {
  constexpr float kInfinity = std::numeric_limits<float>::infinity();
  Stage stage;
  for (int i = 0; i < 20; ++i) AddBox(stage, {.position = {static_cast<float>(i), 0, 0}});
  stage.Step();
  Probe& good = AddFixed(stage, Collider::Sphere(1), {0, 5, 0});
  Probe& bad = AddFixed(stage, Collider::Sphere(1), {0, 5, 0});
  stage.Step();
  bad.GetComponent<Collider>().size.x = -1;
  EXPECT_MISUSE(stage.Step(), "The collider of Probe #22");
  bad.Destroy();
  good.Destroy();
  AddMoving(stage, Collider::Sphere(0.5f), {0, 5, 0});
  StepFor(stage, 90);
  EXPECT_NEAR(stage.Raycast({0, 9, 0}, {0, 0, 0})->point.y, 1.5f, 0.01f);
  EXPECT_MISUSE(stage.Raycast({}, {kInfinity, 0, 0}), "Give it a finite length");
}

}  // namespace butai::contact_test
