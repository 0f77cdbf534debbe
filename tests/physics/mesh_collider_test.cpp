// Meshes in contacts, queries, the camera, sight and blows.
#include "butai/combat.hpp"
#include "physics/physics_system.hpp"
#include "solids.hpp"
#include "stage/physics_scenes.hpp"
#include "support/misuse.hpp"
#include "world/engine.hpp"

namespace butai::mesh_collider_test {

using namespace test;

// A wall with no thickness, in the plane x = 0 of its object.
MeshCollider Sheet(float size = 6) {
  std::vector<collision::Triangle> triangles;
  AddRectangle(triangles, {0, -size / 2, -size / 2}, {0, size, 0}, {0, 0, size}, 6);
  return MeshOf(triangles);
}

Probe& AddSheet(Stage& stage, Vec3 position, Quat rotation = kNoRotation) {
  auto& sheet = stage.AddGameObject<Probe>();
  sheet.GetComponent<Transform>() = {position, rotation};
  sheet.AddComponent(Sheet());
  return sheet;
}

TEST(MeshContacts, EndOnBothSidesWhateverPartsThem) {
  using Change = void (*)(GameObject& sheet, GameObject& ball);
  const std::vector<Change> changes{
      [](GameObject& sheet, GameObject&) { sheet.SetEnabled(false); },
      [](GameObject& sheet, GameObject&) { sheet.GetComponent<MeshCollider>().enabled = false; },
      [](GameObject& sheet, GameObject&) { sheet.RemoveComponent<MeshCollider>(); },
      [](GameObject& sheet, GameObject&) { sheet.GetComponent<MeshCollider>().mesh = nullptr; },
      [](GameObject& sheet, GameObject&) { sheet.GetComponent<MeshCollider>().meets = 0; },
      [](GameObject& sheet, GameObject&) { sheet.GetComponent<MeshCollider>() = Sheet(0.1f); },
      [](GameObject& sheet, GameObject&) { sheet.GetComponent<Transform>().scale = 0; },
      [](GameObject& sheet, GameObject&) { sheet.Teleport({9, 0, 0}); },
      [](GameObject&, GameObject& ball) { ball.Teleport({9, 0, 0}); },
      [](GameObject&, GameObject& ball) { ball.GetComponent<Collider>().size *= 0.5f; },
      [](GameObject&, GameObject& ball) { ball.GetComponent<Collider>().layer = 0; },
  };
  for (std::size_t index = 0; index <= changes.size(); ++index) {
    Stage stage;
    Probe& sheet = AddSheet(stage, {});
    Probe& ball = AddMoving(stage, Collider::Sphere(0.4f), {0.4f, 1, -2}, {.velocity = {0, 0, 6}, .gravity = 0});
    StepFor(stage, 40);
    ball.GetComponent<Body>().velocity = {};
    EXPECT_EQ(sheet.log + ball.log, "++") << "one contact, across many triangles";
    EXPECT_EQ(ball.stays, 39);
    EXPECT_LT(Distance(ball.normal, {1, 0, 0}), 1e-4f);
    if (index < changes.size()) {
      changes[index](sheet, ball);
      StepFor(stage, 2);
      EXPECT_EQ(sheet.log, "+-") << index;
    } else {
      sheet.Destroy();
      StepFor(stage, 2);
    }
    EXPECT_EQ(ball.log, "+-") << index;
  }
}

TEST(MeshContacts, AreReportedToTriggers) {
  Stage stage;
  Probe& sheet = AddSheet(stage, {});
  Probe& zone = AddFixed(stage, Collider::Sphere(1).AsTrigger(), {0.5f, 2, 0});
  Probe& shot =
      AddMoving(stage, Collider::Sphere(0.05f).AsTrigger(), {-5.5f, -1, 0}, {.velocity = {100, 0, 0}, .gravity = 0});
  StepFor(stage, 10);
  EXPECT_EQ(zone.log, "+");
  EXPECT_EQ(shot.log, "+-");
  EXPECT_EQ(sheet.log, "++-");
  EXPECT_GT(shot.Position().x, 10);
}

TEST(MeshColliders, StopAnyShotHereOrFiveKilometresAway) {
  for (const Vec3 origin : {Vec3(0), Vec3(5000, 0, -5000)}) {
    for (const Collider& shape : {Collider::Sphere(0.05f), Collider::Capsule(0.25f, 1), Collider::Box(Vec3(0.1f))}) {
      for (const float speed : {100.0f, 3000.0f}) {
        Stage stage;
        Probe& trigger = AddFixed(stage, Collider::Box({0.02f, 4, 4}).AsTrigger(), origin + Vec3(4.2f, 0, 0));
        Probe& wall = AddSheet(stage, origin + Vec3(9, 0, 0));
        Probe& hidden = AddMoving(stage, Collider::Sphere(0.2f), origin + Vec3(9.3f, 0, 0), {.gravity = 0});
        Probe& shot = AddMoving(stage, shape, origin, {.velocity = {speed, 0, 0}, .gravity = 0});
        StepFor(stage, 20);
        EXPECT_NEAR(shot.Position().x - origin.x, 9 - shape.size.x / 2, 0.003f);
        EXPECT_EQ(trigger.log + wall.log + hidden.log, "+-+");
      }
    }
  }
}

TEST(MeshColliders, HoldBodiesWithNoThickness) {
  for (const Form form : {Form::Boxes, Form::Meshes}) {
    for (const Collider& shape :
         {Collider::Sphere(0), Collider::Sphere(0.0005f), Collider::Box({1, 0, 1}), Collider::Capsule(0, 1)}) {
      Stage stage;
      AddSolid(stage, form, {8, 1, 8}, {0, -0.5f, 0}, Euler({0.2f, 0, 0}));
      const Probe& body = AddMoving(stage, shape, {0.3f, 3, 0.1f}, {.velocity = {1, 0, 0}});
      StepFor(stage, 180);
      EXPECT_GT(body.Position().y, -0.03f)
          << static_cast<int>(form) << ", width " << shape.size.x << ", height " << shape.size.y;
    }
  }
}

TEST(MeshColliders, BounceBallsAndEndAJumpAsBoxesDo) {
  const auto heights = [](Form form) {
    Stage stage;
    AddGround(stage, form);
    AddSolid(stage, form, {4, 1, 4}, {0, 2.5f, 0});
    Walker& jumper = AddWalker(stage, {});
    Probe& ball = AddMoving(stage, Collider::Sphere(0.2f), {10, 2.2f, 0}, {.groundRestitution = 0.5f});
    stage.Step();
    jumper.Moves().Jump();
    Vec2 highest{};
    for (int tick = 0; tick < 80; ++tick) {
      stage.Step();
      EXPECT_TRUE(tick != 4 || jumper.Moves().velocity.y < 0);
      highest = {std::max(highest.x, jumper.Feet() + 1.8f),
                 tick > 45 ? std::max(highest.y, ball.Position().y - 0.2f) : 0};
    }
    return highest;
  };
  EXPECT_LT(Distance(heights(Form::Meshes), heights(Form::Boxes)), 1e-4f);
  EXPECT_NEAR(heights(Form::Meshes).x, 2, 0.001f);
  EXPECT_GT(heights(Form::Meshes).y, 0.49f);
}

TEST(MeshColliders, KeepApartBodiesThatLeanOnBothSidesOfAWall) {
  Stage stage;
  AddGround(stage, Form::Meshes);
  AddSheet(stage, {});
  Probe& idle = AddMoving(stage, kPerson, {0.4f, 0.9f, 0});
  Walker& pusher = AddWalker(stage, {-0.5f, 0, 0});
  pusher.wanted = {6, 0};
  StepFor(stage, 60);
  EXPECT_LT(Distance(idle.Position(), {0.4f, 0.9f, 0}), 1e-3f);
  EXPECT_EQ(idle.log, "+") << "only the wall";
}

TEST(MeshQueries, AgreeWithTheSameBox) {
  for (int seed = 0; seed < 40; ++seed) {
    Random random(seed);
    const Vec3 size{random.Float(0.5f, 3), random.Float(0.5f, 3), random.Float(0.5f, 3)};
    const Transform place{random.InSphere() * 20.0f, Euler(random.InSphere() * 3.0f), random.Float(0.5f, 2)};
    std::array<Stage, 2> stages;
    AddSolid(stages[0], Form::Boxes, size, {}).GetComponent<Transform>() = place;
    AddSolid(stages[1], Form::Meshes, size, {}).GetComponent<Transform>() = place;
    for (int query = 0; query < 20; ++query) {
      const Vec3 from = place.position + Normalize(random.InSphere()) * 8.0f;
      const Vec3 motion = place.position + random.InSphere() * 2.0f - from;
      const Quat turn = Euler(random.InSphere() * 3.0f);
      const std::array shapes{collision::Shape::Sphere(from, 0.3f), collision::Shape::Capsule(from, 0.2f, 1, turn),
                              collision::Shape::Box(from, {0.3f, 0.5f, 1}, turn)};
      const auto expectSame = [](const std::optional<StageHit>& box, const std::optional<StageHit>& mesh) {
        ASSERT_EQ(box.has_value(), mesh.has_value());
        if (!box) return;
        EXPECT_NEAR(box->fraction, mesh->fraction, 1e-4f);
        EXPECT_LT(Distance(box->normal, mesh->normal), 0.02f);
      };
      expectSame(stages[0].Raycast(from, from + motion), stages[1].Raycast(from, from + motion));
      collision::Shape shape = shapes[query % 3];
      const auto hit = stages[1].Sweep(shape, motion);
      expectSame(stages[0].Sweep(shape, motion), hit);
      if (!hit) continue;
      shape.center += motion * hit->fraction + hit->normal * 0.002f;
      EXPECT_TRUE(stages[1].Overlap(shape).empty());
      shape.center -= hit->normal * 0.004f;
      EXPECT_EQ(stages[1].Overlap(shape).size(), 1U);
    }
  }
}

TEST(MeshQueries, SeeAChangeAtOnceAndObeyTheFilter) {
  Stage stage;
  Probe& sheet = AddSheet(stage, {2, 0, 0});
  stage.Step();
  EXPECT_NEAR(stage.Raycast({}, {10, 0, 0}).value().point.x, 2, 1e-5f);
  sheet.SetPosition({5, 0, 0});
  EXPECT_NEAR(stage.Raycast({}, {10, 0, 0}).value().point.x, 5, 1e-5f);
  EXPECT_FALSE(stage.Raycast({}, {10, 0, 0}, {.ignore = sheet}));
  sheet.GetComponent<MeshCollider>().layer = 4;
  EXPECT_FALSE(stage.Raycast({}, {10, 0, 0}, {.layers = 3}));
  EXPECT_EQ(stage.Raycast({}, {10, 0, 0}, {.layers = 4}).value().object, Handle<>(sheet));
}

TEST(MeshColliders, AreHashedByTheirTrianglesAndSharedWithSnapshots) {
  const auto hashWith = [](float size) {
    Stage stage;
    stage.AddGameObject().AddComponent(Sheet(size));
    return stage.Hash();
  };
  EXPECT_EQ(hashWith(2), hashWith(2));
  EXPECT_NE(hashWith(2), hashWith(3));

  Stage stage;
  const Handle<Probe> sheet = AddSheet(stage, {});
  const std::weak_ptr<const collision::TriangleMesh> mesh = stage.Get(sheet).GetComponent<MeshCollider>().mesh;
  stage.Step();
  {
    Snapshot snapshot;
    stage.TakeSnapshot(snapshot);
    stage.Get(sheet).Destroy();
    StepFor(stage, 2);
    EXPECT_FALSE(mesh.expired());
  }
  EXPECT_TRUE(mesh.expired());
}

TEST(MeshColliders, MisuseIsNamed) {
  Stage stage;
  Probe& sheet = AddSheet(stage, {});
  EXPECT_MISUSE(sheet.AddComponent(Collider()), "both a Collider and a MeshCollider");
  EXPECT_EQ(sheet.FindComponent<Collider>(), nullptr);
  sheet.GetComponent<Transform>().scale = -1;
  EXPECT_MISUSE(stage.Step(), "Probe #1 needs a finite place");
}

TEST(MeshColliders, KeepTheCameraInTheRoom) {
  Stage stage;
  AddSolid(stage, Form::Meshes, {8, 4, 8}, {0, 2, 0});
  Walker& player = AddWalker(stage, {});
  stage.AddGameObject<OrbitCamera>(player);
  const Camera& camera = stage.GetCamera();
  const auto isInside = [&] {
    return std::abs(camera.eye.x) < 3.88f && std::abs(camera.eye.z) < 3.88f && camera.eye.y < 3.88f &&
           camera.eye.y > 0.12f;
  };
  player.wanted = {-3, -3};
  for (int tick = 0; tick < 400; ++tick) {
    stage.Step({.look = {tick < 300 ? 0.7f : 0, tick < 200 ? 0.5f : tick < 300 ? -1.0f : 0}});
    ASSERT_TRUE(isInside()) << tick;
  }
  const Vec3 rest = camera.eye;
  StepFor(stage, 5);
  EXPECT_LT(Distance(camera.eye, rest), 0.002f);
  player.Teleport({3, 0.9f, 3});
  stage.Step();
  EXPECT_TRUE(isInside());
  EXPECT_LT(Distance(camera.target, player.Position()), 0.3f);
}

TEST(MeshColliders, FadeAsWallsButNotAsAWholeLevel) {
  for (const bool hasFloor : {false, true}) {
    std::vector<collision::Triangle> triangles;
    AddRectangle(triangles, {-5, 0, -1}, {10, 0, 0}, {0, 2.2f, 0}, 2);
    if (hasFloor) AddRectangle(triangles, {-5, 0, -5}, {10, 0, 0}, {0, 0, 10}, 2);
    Stage stage;
    GameObject& wall = stage.AddGameObject();
    wall.AddComponent(MeshOf(triangles));
    const Model& model = wall.AddComponent(Model{});
    GameObject& player = stage.AddGameObject();
    player.SetPosition({0, 0.9f, 0});
    stage.AddGameObject<OrbitCamera>(player, OrbitOptions{.lookOver = 3});
    StepFor(stage, 60);
    EXPECT_EQ(model.color.a == 1, hasFloor);
    EXPECT_EQ(stage.GetCamera().eye.z > -1, hasFloor);
  }
}

TEST(MeshColliders, AreDrawnByTheInspectorRoundItsFocus) {
  Stage stage;
  const std::array<const GameObject*, 1> objects{&AddSheet(stage, {100, 0, 0})};
  const detail::Overlay colliders = detail::SystemOf<detail::PhysicsSystem>(stage).Overlays().front();
  DrawList atSheet, farOff;
  colliders.draw(objects, {100, 0, 0}, atSheet);
  colliders.draw(objects, {}, farOff);
  EXPECT_EQ(atSheet.Lines().size(), 3 * Sheet().mesh->Triangles().size());
  EXPECT_TRUE(farOff.Lines().empty());
}

TEST(MeshColliders, BlockSightAndBlows) {
  for (const bool hasWall : {false, true}) {
    Stage stage;
    AddGround(stage, Form::Meshes);
    if (hasWall) AddSheet(stage, {0, 0, 0.45f}, Yaw(kPi / 2));
    Walker& attacker = AddWalker(stage, {}, Collider::Capsule(0.25f, 1));
    Walker& target = AddWalker(stage, {0, 0, 0.9f}, Collider::Capsule(0.25f, 1));
    const Perception& eyes = attacker.AddComponent(Perception(target));
    attacker.AddComponent(Fighter());
    const Fighter& victim = target.AddComponent(Fighter());
    const int before = victim.fight.health.Hp();
    StepFor(stage, 20);
    EXPECT_EQ(eyes.SeesTarget(), !hasWall);
    attacker.GetComponent<Fighter>().Attack();
    StepFor(stage, 60);
    EXPECT_EQ(before - victim.fight.health.Hp(), hasWall ? 0 : 5);
  }
}

}  // namespace butai::mesh_collider_test
