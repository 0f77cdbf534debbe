// Vector code gives one result at every width. One lane also takes none of the short cuts, so this checks those too.
#include <gtest/gtest.h>

#include "butai/stage.hpp"
#include "simd/width.hpp"
#include "support/crowd_property.hpp"

namespace butai::widths_test {

constexpr float kHalfSide = 14;

Vec3 Anywhere(Random& random, float height) { return FromGround(random.InCircle() * (kHalfSide + 2), height); }

struct Target : GameObject {
  Vec3 velocity{};

  void OnUpdate(float dt) override {
    if (GetRandom().Chance(0.02f)) velocity = GetRandom().Chance(0.5f) ? Vec3() : Anywhere(GetRandom(), 0) * 0.3f;
    SetPosition(Position() + velocity * dt);
  }
};

struct Chaser : GameObject {
  Handle<> target;
  Vec3 point{};
  float restlessness = 0;
  int contacts = 0;

  void OnUpdate(float /*dt*/) override {
    auto& agent = GetComponent<Agent>();
    target.IsNull() ? agent.Navigate(point) : agent.Navigate(target);
    Random& random = GetRandom();
    if (!random.Chance(restlessness)) return;
    switch (random.Int(0, 7)) {
      case 0:
        return Teleport(Anywhere(random, 1.5f));
      case 1:
        agent.enabled = !agent.enabled;
        return;
      case 2:
        GetComponent<Body>().Jump();
        return;
      case 3:
        GetComponent<Body>().velocity = Anywhere(random, 1);
        return;
      case 4:
        return GetComponent<Body>().AddForce(Anywhere(random, 0) * 20.0f);
      case 5:
        agent.maxSpeed = random.Float(0, 8);
        return;
      case 6:
        target = {};
        return;
      default:
        return Destroy();
    }
  }
  void OnCollisionEnter(const Contact& /*contact*/) override { ++contacts; }
  void Describe(Fields& fields) const override { fields.Add("contacts", contacts); }
};

struct Door : GameObject {
  void OnUpdate(float /*dt*/) override { GetComponent<Collider>().enabled = GetStage().TickCount() / 40 % 2 == 0; }
};

Handle<CellMap> AddLevel(Stage& stage, Random& random, Vec3 middle) {
  AddBox(stage, {.size = {100, 1, 100}, .position = middle - kUp * 0.5f});
  for (int walls = random.Int(0, 10); walls > 0; --walls) {
    const Vec3 position = middle + Anywhere(random, random.Chance(0.2f) ? -0.8f : 1);
    const Quat rotation = random.Chance(0.5f) ? Yaw(0) : Euler(random.InSphere() * Vec3(0.4f, 3, 0.4f));
    AddBox(stage, {.size = {random.Float(0.5f, 6), 2, 1}, .position = position, .rotation = rotation});
  }
  if (random.Chance(0.15f)) return {};
  const float cell = random.Chance(0.5f) ? 1 : 0.5f;
  const int cells = static_cast<int>(2 * kHalfSide / cell);
  auto& map = stage.AddGameObject<CellMap>(CellMapOptions{
      .origin = middle - Vec3(kHalfSide, 0, kHalfSide), .width = cells, .height = cells, .cellSize = cell});
  if (random.Chance(0.3f)) map.Fill({cells / 4, cells / 4, cells / 3, 4}, 5);
  auto& door = stage.AddGameObject<Door>();
  door.SetPosition(middle + Anywhere(random, 1));
  door.AddComponent(Collider::Box({3, 2, 1}));
  map.AddObstacle(door);
  return map;
}

// From a horde that is all alike to one in which no two are. The counts leave the last vector partly empty.
void BuildRandomHorde(Stage& stage, int seed) {
  Random random(seed);
  const Vec3 middle = seed % 4 == 3 ? Vec3(7, 3, -5) : Vec3();
  const Handle<CellMap> map = AddLevel(stage, random, middle);
  const float variety = std::array{0.0f, 0.03f, 0.5f}[seed % 3];
  auto& target = stage.AddGameObject<Target>();
  target.SetPosition(middle + Anywhere(random, 0.5f) * Vec3(0.5f, 1, 0.5f));
  if (random.Chance(0.7f)) target.AddComponent(Collider::Sphere(0.5f));
  const Collider usual = random.Chance(0.5f) ? Collider::Sphere(0.4f) : Collider::Capsule(0.35f, 1.6f);
  for (int count = random.Int(150, 330); count > 0; --count) {
    auto& chaser = stage.AddGameObject<Chaser>();
    chaser.SetPosition(middle + Anywhere(random, 0.8f));
    chaser.point = middle + Anywhere(random, 0);
    chaser.restlessness = variety / 20;
    if (!random.Chance(variety)) chaser.target = target;
    Collider& collider = chaser.AddComponent(usual);
    if (random.Chance(variety)) collider.size *= random.Float(0.4f, 2);
    if (random.Chance(variety / 4)) collider.kind = collision::ShapeKind::Box;
    if (random.Chance(variety / 4)) collider.meets = random.Int(1, 3);
    if (random.Chance(variety / 4)) collider.layer = 2;
    chaser.AddComponent(Agent{.map = map});
    if (random.Chance(variety)) chaser.GetComponent<Body>().mass = random.Float(0.2f, 20);
    if (random.Chance(variety)) chaser.GetComponent<Body>().turnSpeed = 6;
    if (random.Chance(variety / 4)) chaser.GetComponent<Body>().restitution = 0.5f;
  }
}

std::vector<std::uint64_t> HashesOf(int seed, std::size_t lanes, int threads) {
  const simd::ScopedWidth width(lanes);
  EXPECT_EQ(simd::CurrentWidth(), lanes);
  Stage stage({.seed = static_cast<std::uint64_t>(seed), .threads = threads});
  BuildRandomHorde(stage, seed);
  std::vector<std::uint64_t> hashes;
  while (hashes.size() < 24) {
    for (int tick = 0; tick < 10; ++tick) stage.Step();
    hashes.push_back(stage.Hash());
  }
  return hashes;
}

TEST(VectorWidths, RunFromTheWidestDownToOneLane) {
  const std::vector<std::size_t> widths = simd::AvailableWidths();
  EXPECT_EQ(widths.front(), simd::CurrentWidth());
  EXPECT_EQ(widths.back(), 1U);
#if defined(__x86_64__) || defined(__aarch64__)
  EXPECT_GT(widths.size(), 1U);
#endif
}

TEST(VectorWidths, AndThreadsChangeNoHashOfARandomHorde) {
  for (int seed = 0; seed < test::CrowdsToRun(6); ++seed) {
    const std::vector<std::uint64_t> expected = HashesOf(seed, 1, 1);
    for (const std::size_t lanes : simd::AvailableWidths()) {
      const int threads = lanes == 4 ? 1 : 2;
      ASSERT_EQ(HashesOf(seed, lanes, threads), expected) << "seed " << seed << ", " << lanes << " lanes";
    }
  }
}

}  // namespace butai::widths_test
