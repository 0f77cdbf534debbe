// Seeded hills, on which most moves need no character controller.
#include "solids.hpp"

namespace butai::terrain_test {

using namespace test;

// 24 by 24 m, with a corner every 3 m.
void AddHills(Stage& stage, std::uint32_t seed) {
  const auto corner = [&](int x, int z) {
    return Vec3(3 * x - 12, -1.2f * Random(seed, x * 100 + z).Float(), 3 * z - 12);
  };
  std::vector<collision::Triangle> triangles;
  for (int x = 0; x < 8; ++x) {
    for (int z = 0; z < 8; ++z) {
      triangles.push_back({corner(x, z), corner(x, z + 1), corner(x + 1, z + 1)});
      triangles.push_back({corner(x, z), corner(x + 1, z + 1), corner(x + 1, z)});
    }
  }
  stage.AddGameObject().AddComponent(MeshOf(triangles));
}

template <class Object>
Object& AddLoneBody(Stage& stage, Vec3 position, float radius) {
  auto& object = stage.AddGameObject<Object>();
  object.SetPosition(position);
  Collider& collider = object.AddComponent(Collider::Capsule(radius, 3 * radius));
  collider.layer = 2;
  collider.meets = kDefaultLayer;
  object.AddComponent(Body{});
  return object;
}

TEST(Terrain, ABodyThatLandsOnARidgeIsGrounded) {
  for (std::uint32_t seed = 0; seed < 20; ++seed) {
    Stage stage({.ticksPerSecond = 30});
    AddHills(stage, seed);
    Random random(seed);
    std::vector<GameObject*> bodies;
    for (int x = -9; x <= 9; x += 3) {
      for (int z = -36; z <= 36; ++z)
        bodies.push_back(&AddLoneBody<GameObject>(stage, Vec3(x, 1.3f, 0.25 * z), random.Float(0.15f, 0.8f)));
    }
    RunFor(stage, 1.2f);
    for (const GameObject* body : bodies)
      ASSERT_TRUE(body->GetComponent<Body>().IsGrounded()) << seed << " " << body->Id();
  }
}

// One that listens for contacts always takes the controller.
struct Listener : GameObject {
  void OnCollisionEnter(const Contact& /*contact*/) override {}
};

TEST(Terrain, ABodyWalksAlikeWithAndWithoutTheController) {
  for (std::uint32_t seed = 0; seed < 40; ++seed) {
    Stage stage;
    AddHills(stage, seed);
    Random random(seed);
    const float radius = random.Float(0.15f, 0.8f);
    const std::array<GameObject*, 2> bodies{&AddLoneBody<GameObject>(stage, {0.5f, 1.3f, 0.2f}, radius),
                                            &AddLoneBody<Listener>(stage, {0.5f, 1.3f, 0.2f}, radius)};
    RunFor(stage, 1.2f);
    const Vec3 velocity = FromGround(Normalize(random.InCircle())) * random.Float(0.5f, 5);
    for (int tick = 0; tick < 120; ++tick) {
      for (GameObject* body : bodies) body->GetComponent<Body>().velocity = velocity;
      stage.Step();
      ASSERT_TRUE(bodies[0]->GetComponent<Body>().IsGrounded()) << seed;
      ASSERT_LT(Distance(bodies[0]->Position(), bodies[1]->Position()), 0.006f) << seed << " " << tick;
    }
  }
}

}  // namespace butai::terrain_test
