// Decks, lifts, bars and pistons, however the game moves them.
#include "solids.hpp"

namespace butai::moving_ground_test {

using namespace test;

enum class Drive { Update, LateUpdate, BetweenTicks, KinematicBody, Parent, BodyParent, WithinParent };
constexpr std::array kDrives{Drive::Update, Drive::LateUpdate, Drive::BetweenTicks, Drive::KinematicBody,
                             Drive::Parent, Drive::BodyParent, Drive::WithinParent};

struct Mover : GameObject {
  Drive drive = Drive::Update;
  Vec3 velocity{};
  float spin = 0;

  void Advance(float dt) {
    if (auto* body = FindComponent<Body>()) {
      body->velocity = velocity;
    } else {
      SetPosition(Position() + velocity * dt);
    }
    if (spin != 0) SetRotation(Yaw(spin * dt) * Rotation());
  }
  void OnUpdate(float dt) override {
    if (drive != Drive::LateUpdate && drive != Drive::BetweenTicks) Advance(dt);
  }
  void OnLateUpdate(float dt) override {
    if (drive == Drive::LateUpdate) Advance(dt);
  }
};

// A stage with one moving solid.
struct Rig {
  Rig(Form form, Drive drive, Vec3 size, Vec3 position, int rate = 60) : stage({.ticksPerSecond = rate}) {
    solid = mover = &AddSolid<Mover>(stage, form, size, position);
    if (drive == Drive::Parent || drive == Drive::BodyParent || drive == Drive::WithinParent) {
      auto& parent = stage.AddGameObject<Mover>();
      parent.SetPosition(position);
      solid->SetParent(parent);
      if (drive != Drive::WithinParent) mover = &parent;
    }
    mover->drive = drive;
    if (drive == Drive::KinematicBody || drive == Drive::BodyParent)
      mover->AddComponent(Body{.mass = kInfiniteMass, .gravity = 0});
  }

  void Step() {
    if (mover->drive == Drive::BetweenTicks) mover->Advance(stage.TickLength());
    stage.Step();
  }
  void Run(float seconds) {
    for (int tick = static_cast<int>(std::round(seconds / stage.TickLength())); tick > 0; --tick) Step();
  }
  [[nodiscard]] Vec3 OnDeck(const GameObject& object) const {
    return Inverse(solid->Rotation()) * (object.Position() - solid->Position());
  }

  Stage stage;
  Mover* mover;
  GameObject* solid;
};

template <class Check>
void ForEachRig(const Check& check) {
  ForEachFormAndShape([&](Form form, const Collider& shape) {
    for (const Drive drive : kDrives) {
      SCOPED_TRACE(testing::Message() << "drive " << static_cast<int>(drive));
      check(form, drive, shape);
    }
  });
}

constexpr Vec3 kDeck{8, 0.4f, 8};
constexpr Vec3 kUnderOrigin{0, -0.2f, 0};

TEST(MovingGround, CarriesRidersAndStacksWithoutLag) {
  ForEachRig([](Form form, Drive drive, const Collider& shape) {
    Rig rig(form, drive, kDeck, kUnderOrigin);
    Walker& rider = AddWalker(rig.stage, {2, 0, 1}, shape);
    // The one on top is made first, so that the order of objects doesn't help.
    Walker& onCrates = AddWalker(rig.stage, {-2, 2.2f, 0}, shape);
    AddWalker(rig.stage, {-2, 1.1f, 0}, Collider::Box({1.2f, 1, 1.2f}));
    AddWalker(rig.stage, {-2, 0, 0}, Collider::Box({1.5f, 1, 1.5f}));
    rig.Run(1);
    const std::array start{rig.OnDeck(rider), rig.OnDeck(onCrates)};
    for (const Vec3 velocity : {Vec3(3, 0, 0), Vec3(0, 6, 0), Vec3(-20, -15, 4), Vec3(0)}) {
      rig.mover->velocity = velocity;
      for (int tick = 0; tick < 20; ++tick) {
        rig.Step();
        ASSERT_LT(Distance(rig.OnDeck(rider), start[0]), 0.002f);
        ASSERT_LT(Distance(rig.OnDeck(onCrates), start[1]), 0.002f);
        ASSERT_TRUE(rider.Moves().IsGrounded() && onCrates.Moves().IsGrounded());
      }
      EXPECT_LT(Distance(rider.Moves().GroundVelocity(), velocity), 0.01f);
      EXPECT_LT(Distance(onCrates.Moves().GroundVelocity(), velocity), 0.01f);
    }
    EXPECT_EQ(rider.Moves().Ground(), Handle<>(*rig.solid));
  });
}

TEST(MovingGround, APushedCrateCarriesItsRider) {
  Stage stage;
  AddGround(stage, Form::Boxes);
  Walker& crate = AddWalker(stage, {}, Collider::Box({2, 1, 2}));
  Walker& rider = AddWalker(stage, {0.3f, 1.1f, 0});
  RunFor(stage, 0.5f);
  crate.wanted = {2, 0};
  RunFor(stage, 1);
  crate.SetPosition(crate.Position() + Vec3(0, 0, 0.5f));
  stage.Step();
  EXPECT_LT(Distance(rider.Position() - crate.Position(), {0.3f, 1.4f, 0}), 0.002f);
}

TEST(MovingGround, AJumpOnItIsTheSameAsOnFirmGround) {
  ForEachRig([](Form form, Drive drive, const Collider& shape) {
    const auto jump = [&](Vec3 velocity) {
      Rig rig(form, drive, kDeck, kUnderOrigin);
      Walker& rider = AddWalker(rig.stage, {}, shape);
      rig.Step();
      rig.mover->velocity = velocity;
      rig.Run(0.2f);
      rider.wanted = {0, 2};
      EXPECT_TRUE(rider.Moves().Jump());
      std::vector<Vec3> path;
      for (int tick = 0; tick < 60; ++tick) {
        rig.Step();
        path.push_back(rig.OnDeck(rider));
      }
      return path;
    };
    const std::vector<Vec3> firm = jump({});
    for (const Vec3 velocity : {Vec3(3, 0, 0), Vec3(0, 10, 0), Vec3(-8, -10, 1)}) {
      const std::vector<Vec3> moving = jump(velocity);
      for (std::size_t tick = 0; tick < firm.size(); ++tick)
        ASSERT_LT(Distance(moving[tick], firm[tick]), 0.01f) << "tick " << tick << ", rising at " << velocity.y;
    }
  });
}

TEST(MovingGround, OneJoltAddsNothingToAJump) {
  for (const Drive drive : kDrives) {
    for (const Vec3 jolt : {Vec3(0, 0.25f, 0), Vec3(0, -0.05f, 0), Vec3(-1, 0, 0)}) {
      Rig rig(Form::Boxes, drive, kDeck, kUnderOrigin);
      Walker& rider = AddWalker(rig.stage, {});
      rig.Run(0.1f);
      rig.mover->velocity = jolt * 60.0f;
      rig.Step();
      rig.mover->velocity = {};
      ASSERT_TRUE(rider.Moves().Jump());
      rig.Run(0.4f);
      EXPECT_LT(Distance(rider.Position() - jolt, {0, 0.9f + 0.816f, 0}), 0.005f) << static_cast<int>(drive);
    }
  }
}

TEST(MovingGround, ABouncingBallSettlesOnALift) {
  for (const Drive drive : kDrives) {
    for (const float speed : {-3.0f, 1.0f, 3.0f}) {
      // The manual names this limit: to a falling body, ground that is moved late seems still.
      if (drive == Drive::LateUpdate && speed < 0) continue;
      Rig rig(Form::Boxes, drive, kDeck, kUnderOrigin);
      Walker& ball = AddWalker(rig.stage, {0, 1, 0}, Collider::Sphere(0.3f));
      ball.Moves().groundRestitution = 0.6f;
      rig.mover->velocity = {0, speed, 0};
      rig.Run(8);
      for (int tick = 0; tick < 30; ++tick) {
        rig.Step();
        ASSERT_TRUE(ball.Moves().IsGrounded()) << "drive " << static_cast<int>(drive) << " at " << speed;
      }
    }
  }
}

TEST(MovingGround, ItsSpeedEndsOnLandingElsewhere) {
  Rig rig(Form::Boxes, Drive::LateUpdate, {1, 0.4f, 1}, {0, 1, 0});
  AddGround(rig.stage, Form::Boxes);
  Walker& rider = AddWalker(rig.stage, {0, 1.2f, 0});
  rig.Step();
  rig.mover->velocity = {5, 0, 0};
  rig.Run(0.2f);
  rider.Moves().Jump();
  rig.mover->velocity = {};
  rig.Run(2);
  const Vec3 rest = rider.Position();
  EXPECT_NEAR(rest.x, 1 + 5 * 1.05f, 0.15f);
  rig.Run(0.5f);
  EXPECT_EQ(rider.Position(), rest);
  EXPECT_EQ(rider.Moves().GroundVelocity(), Vec3(0));
}

TEST(MovingGround, TurnsItsRiderAndLetsItBePutElsewhere) {
  ForEachRig([](Form form, Drive drive, const Collider& shape) {
    Rig rig(form, drive, kDeck, kUnderOrigin);
    AddSolid(rig.stage, form, kDeck, kUnderOrigin + Vec3(100, 0, 0));
    Walker& rider = AddWalker(rig.stage, {3, 0, 0}, shape);
    rig.Step();
    const Vec3 start = rig.OnDeck(rider);
    rig.mover->spin = 2;
    rig.Run(1);
    EXPECT_LT(Distance(rig.OnDeck(rider), start), 0.002f);
    EXPECT_NEAR(HeadingOf(rider.Forward()), 2, 0.002f);
    const Vec3 elsewhere{100, shape.size.y / 2, 0};
    rider.SetPosition(elsewhere);
    rig.Run(0.1f);
    EXPECT_LT(Distance(rider.Position(), elsewhere), 1e-4f);
  });
}

TEST(MovingGround, AThinBarPushesAtAnySpeed) {
  ForEachRig([](Form form, Drive drive, const Collider& shape) {
    for (const float speed : {1.0f, 7.0f, 60.0f, 600.0f}) {
      Rig rig(form, drive, {0.2f, 0.2f, 6}, {-2, 0.45f, 0});
      AddSolid(rig.stage, Form::Boxes, {1000, 1, 20}, {0, -0.5f, 0});
      Walker& walker = AddWalker(rig.stage, {}, shape);
      rig.Step();
      rig.mover->velocity = {speed, 0, 0};
      rig.Run(std::max(0.1f, 3 / speed));
      EXPECT_GT(walker.Position().x - rig.solid->Position().x, 0.495f) << speed;
      EXPECT_LT(walker.Position().x - rig.solid->Position().x,
                drive == Drive::KinematicBody ? 0.51f + speed / 60 : 0.51f)
          << speed;
      EXPECT_NEAR(walker.Feet(), 0, 0.003f);
      EXPECT_EQ(walker.crushes, 0);
    }
  });
}

TEST(MovingGround, ATurningBarPushesToo) {
  ForEachRig([](Form form, Drive drive, const Collider& shape) {
    Rig rig(form, drive, {0.2f, 0.2f, 40}, {0, 0.45f, 0}, 30);
    AddGround(rig.stage, form);
    Walker& walker = AddWalker(rig.stage, {1, 0, 4}, shape);
    rig.Step();
    rig.mover->spin = 10;
    for (int tick = 0; tick < 4; ++tick) {
      rig.Step();
      ASSERT_GT(rig.OnDeck(walker).x, 0.49f);
    }
  });
}

TEST(MovingGround, ATeleportedColliderPushesAndCarriesNobody) {
  Rig rig(Form::Boxes, Drive::Update, {1, 2, 4}, {-3, 1, 0});
  AddGround(rig.stage, Form::Boxes, 200);
  Walker& walker = AddWalker(rig.stage, {});
  Walker& rider = AddWalker(rig.stage, {-3, 2, 0});
  rig.Step();
  rig.solid->Teleport({3, 1, 0});
  rig.Step();
  EXPECT_EQ(rider.Position().x, -3);
  rig.solid->SetPosition({-50, 1, 0});
  rig.Step();
  EXPECT_EQ(walker.Position().x, 0);
}

TEST(MovingGround, AKinematicBodyBatsABall) {
  Rig rig(Form::Boxes, Drive::KinematicBody, {0.2f, 2, 2}, {-2, 0, 0});
  GameObject& ball = rig.stage.AddGameObject();
  ball.AddComponent(Collider::Sphere(0.2f));
  ball.AddComponent(Body{.gravity = 0, .restitution = 1});
  rig.mover->velocity = {10, 0, 0};
  rig.Run(0.5f);
  EXPECT_LT(Distance(ball.GetComponent<Body>().velocity, {20, 0, 0}), 0.01f);
}

TEST(MovingGround, CarriesACrowdAlikeOnAnyNumberOfThreads) {
  const auto run = [](int threads) {
    Stage stage({.threads = threads});
    AddGround(stage, Form::Meshes);
    for (const Drive drive : {Drive::Update, Drive::LateUpdate, Drive::KinematicBody}) {
      const auto index = static_cast<float>(drive);
      auto& deck = AddSolid<Mover>(stage, drive == Drive::LateUpdate ? Form::Meshes : Form::Boxes, {8, 1, 20},
                                   {5 * index - 8, 0.6f, 0});
      deck.drive = drive;
      deck.velocity = {1 - index, 0, 2};
      deck.spin = 0.5f;
      if (drive == Drive::KinematicBody) deck.AddComponent(Body{.mass = kInfiniteMass, .gravity = 0});
    }
    Random random;
    for (int count = 0; count < 700; ++count) {
      Walker& walker =
          AddWalker(stage, FromGround(random.InCircle() * 14.0f, random.Float(1.2f, 4)), kWalkerShapes[count % 3]);
      walker.wanted = random.InCircle() * 3.0f;
    }
    RunFor(stage, 0.8f);
    return stage.Hash();
  };
  EXPECT_EQ(run(1), run(3));
}

void AddShaft(Stage& stage, Form form) {
  AddGround(stage, form);
  for (const float side : {-1.0f, 1.0f}) {
    AddSolid(stage, form, {0.2f, 10, 3}, {side * 1.12f, 5, 0});
    AddSolid(stage, form, {3, 10, 0.2f}, {0, 5, side * 1.12f});
  }
}

TEST(Crushing, InAClosedShaftLeavesTheBodyWhereItIs) {
  ForEachRig([](Form form, Drive drive, const Collider& shape) {
    Rig rig(form, drive, {2, 0.2f, 2}, {0, 2.3f, 0});
    AddShaft(rig.stage, form);
    Walker& walker = AddWalker(rig.stage, {0.3f, 0, 0.1f}, shape);
    rig.Step();
    const Vec3 start = walker.Position();
    for (const float speed : {-2.1f, 0.0f, 2.1f}) {
      rig.mover->velocity = {0, speed, 0};
      for (int tick = 0; tick < 60; ++tick) {
        rig.Step();
        ASSERT_LT(Distance(walker.Position(), start), 0.002f) << speed << ", tick " << tick;
      }
      EXPECT_EQ(walker.Moves().IsCrushed(), speed <= 0);
    }
    EXPECT_EQ(walker.crushes, 1);
    EXPECT_EQ(walker.lastCrush.by, Handle<>(*rig.solid));
    EXPECT_LT(Distance(walker.lastCrush.normal, -kUp), 0.001f);
  });
}

TEST(Crushing, SqueezesTheBodyOutWhereThereIsRoom) {
  ForEachRig([](Form form, Drive drive, const Collider& shape) {
    Rig rig(form, drive, {2, 0.2f, 2}, {0, 2.3f, 0});
    AddGround(rig.stage, form);
    AddSolid(rig.stage, form, {0.2f, 4, 8}, {1.2f, 2, 0});
    Walker& walker = AddWalker(rig.stage, {0.5f, 0, 0.2f}, shape);
    rig.mover->velocity = {0, -2.1f, 0};
    for (int tick = 0; tick < 60; ++tick) {
      rig.Step();
      ASSERT_NEAR(walker.Feet(), 0, 0.002f);
      ASSERT_LT(walker.Position().x, 0.702f);
    }
    EXPECT_GT(walker.Position().z, 1.2f);
    EXPECT_FALSE(walker.Moves().IsCrushed());
    EXPECT_GE(walker.crushes, 1);
  });
}

TEST(Crushing, BetweenTwoWallsLeavesTheBodyBetweenThem) {
  ForEachFormAndShape([](Form form, const Collider& shape) {
    for (const float x : {0.0f, 0.3f, -0.7f}) {
      Stage stage;
      AddGround(stage, form);
      auto& left = AddSolid<Mover>(stage, form, {0.3f, 4, 30}, {-2.15f, 2, 0});
      auto& right = AddSolid<Mover>(stage, form, {0.3f, 4, 30}, {2.15f, 2, 0});
      Walker& walker = AddWalker(stage, {x, 0, 0}, shape);
      stage.Step();
      for (const float speed : {2.0f, 0.0f, -2.0f}) {
        left.velocity = {speed, 0, 0};
        right.velocity = -left.velocity;
        RunFor(stage, 1);
      }
      EXPECT_NEAR(walker.Position().x, 0, 0.1f);
      EXPECT_NEAR(walker.Feet(), 0, 0.002f);
      EXPECT_EQ(walker.crushes, 1);
      EXPECT_FALSE(walker.Moves().IsCrushed());
    }
  });
}

TEST(Crushing, ByARisingLiftNeverGoesThroughTheCeiling) {
  ForEachRig([](Form form, Drive drive, const Collider& shape) {
    Rig rig(form, drive, {2, 3, 2}, {0, 1.6f, 0});
    AddShaft(rig.stage, form);
    AddSolid(rig.stage, form, {3, 0.05f, 3}, {0, 6.025f, 0});
    Walker& walker = AddWalker(rig.stage, {0, 3.1f, 0}, shape);
    rig.Step();
    for (const float speed : {2.6f, -2.6f}) {
      rig.mover->velocity = {0, speed, 0};
      for (int tick = 0; tick < 60; ++tick) {
        rig.Step();
        ASSERT_LT(walker.Feet() + shape.size.y, 6.002f);
      }
    }
    rig.mover->velocity = {};
    rig.Run(1);
    EXPECT_NEAR(walker.Feet(), 3.1f, 0.01f);
    EXPECT_EQ(walker.crushes, 1);
  });
}

}  // namespace butai::moving_ground_test
