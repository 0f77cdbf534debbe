// Triangle meshes, moving ground, crushes and room to stand up.
#include <gtest/gtest.h>

#include <butai/collision.hpp>
#include <butai/stage.hpp>

namespace compat::collision {

using namespace butai;
using butai::collision::Aabb;
using butai::collision::Shape;
using butai::collision::Triangle;
using butai::collision::TriangleMesh;

constexpr Triangle kFloor{.a = {-10, 0, -10}, .b = {10, 0, -10}, .c = {0, 0, 10}};

struct Person : GameObject {
  std::vector<Body::Crushed> crushes;

  void OnCreate() override {
    SetPosition({0, 0.9f, 0});
    AddComponent(Collider::Capsule(0.4f, 1.8f));
    AddComponent(Body{});
  }
  void OnEvent(const Event& event) override {
    if (const auto* crush = event.As<Body::Crushed>()) crushes.push_back(*crush);
  }
};

GameObject& AddMeshFloor(Stage& stage) {
  GameObject& floor = stage.AddGameObject();
  floor.AddComponent(MeshCollider{.mesh = std::make_shared<TriangleMesh>(std::vector{kFloor})});
  return floor;
}

TEST(Triangles, AreMeasuredSweptAndHitFromBothSides) {
  const Shape ball = Shape::Sphere({0, -3, 0}, 1);
  EXPECT_EQ(kFloor.Bounds(), (Aabb{{-10, 0, -10}, {10, 0, 10}}));
  EXPECT_FLOAT_EQ(kFloor.Measure(ball).distance, 2);
  EXPECT_NEAR(kFloor.Sweep(ball, {0, 4, 0}).value().fraction, 0.5f, 1e-5f);
  EXPECT_EQ(kFloor.Raycast({0, 1, 0}, {0, -1, 0}).value().normal, kUp);
}

TEST(TriangleMeshes, AnswerQueries) {
  const TriangleMesh mesh({kFloor});
  EXPECT_EQ(mesh.Triangles()[0], kFloor);
  EXPECT_EQ(mesh.Bounds(), kFloor.Bounds());
  std::vector<std::uint32_t> found;
  mesh.Query({{0, -1, 0}, {1, 1, 1}}, found);
  EXPECT_EQ(found, std::vector<std::uint32_t>{0});
  const Shape ball = Shape::Sphere({0, 3, 0}, 1);
  EXPECT_FLOAT_EQ(mesh.Raycast({0, 3, 0}, {0, -1, 0}).value().fraction, 0.75f);
  EXPECT_NEAR(mesh.Sweep(ball, {0, -4, 0}).value().fraction, 0.5f, 1e-5f);
  EXPECT_FALSE(mesh.Measure(ball));
  EXPECT_FLOAT_EQ(mesh.Measure(ball, 5).value().distance, 2);
}

TEST(MeshColliders, HaveLayersAndASwitch) {
  for (const MeshCollider& settings :
       {MeshCollider{.layer = 0}, MeshCollider{.meets = 0}, MeshCollider{.enabled = false}, MeshCollider{}}) {
    Stage stage;
    auto& floor = AddMeshFloor(stage).GetComponent<MeshCollider>();
    floor = {floor.mesh, settings.layer, settings.meets, settings.enabled};
    const Body& body = stage.AddGameObject<Person>().GetComponent<Body>();
    stage.Step();
    EXPECT_EQ(body.IsGrounded(), settings == MeshCollider{});
  }
}

TEST(MovingGround, CarriesABody) {
  Stage stage;
  GameObject& floor = AddMeshFloor(stage);
  Person& person = stage.AddGameObject<Person>();
  stage.Step();
  for (const float x : {0.05f, 0.1f}) {
    floor.SetPosition({x, 0, 0});
    stage.Step();
  }
  const Body& body = person.GetComponent<Body>();
  EXPECT_EQ(body.Ground(), Handle<>(floor));
  EXPECT_NEAR(body.GroundVelocity().x, 3, 1e-4f);
  EXPECT_EQ(body.velocity, Vec3(0));
  EXPECT_NEAR(person.Position().x, 0.1f, 1e-5f);
}

TEST(LowCeilings, CrushAndLeaveNoRoomToStand) {
  Stage stage;
  AddMeshFloor(stage);
  GameObject& ceiling = AddBox(stage, {.size = {50, 1, 50}, .position = {0, 3, 0}});
  Person& person = stage.AddGameObject<Person>();
  stage.Step();
  ceiling.SetPosition({0, 2, 0});
  stage.Step();
  EXPECT_TRUE(person.GetComponent<Body>().IsCrushed());
  EXPECT_TRUE(person.TryResizeCollider(Collider::Capsule(0.4f, 1)));
  stage.Step();
  ASSERT_EQ(person.crushes.size(), 1U);
  EXPECT_EQ(person.crushes[0].by, Handle<>(ceiling));
  EXPECT_EQ(person.crushes[0].normal, -kUp);
  EXPECT_FALSE(person.GetComponent<Body>().IsCrushed());
  EXPECT_FALSE(person.HasRoomFor(Collider::Capsule(0.4f, 1.8f)));
  EXPECT_NEAR(person.Position().y, 0.5f, 1e-3f);
}

}  // namespace compat::collision
