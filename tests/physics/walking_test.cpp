// Corners, ceilings, slopes, steps and seams, on boxes and on meshes.
#include "solids.hpp"

namespace butai::walking_test {

using namespace test;

// Two walls whose faces meet at the origin. Returns the direction into the corner.
Vec3 AddCorner(Stage& stage, Form form, float degrees, float thickness) {
  const Quat turn = Yaw(Radians(degrees));
  AddSolid(stage, form, {thickness, 3, 60}, {thickness / 2, 1.5f, 0});
  AddSolid(stage, form, {thickness, 3, 60}, turn * Vec3(-thickness / 2, 1.5f, 0), turn);
  return Yaw(Radians(degrees / 2)) * Vec3(0, 0, 1);
}

bool IsClear(const Walker& walker, float depth = 0.003f) {
  collision::Shape shape = *walker.WorldShape();
  if (shape.kind == collision::ShapeKind::Box) shape.halfSize -= depth;
  shape.radius = std::max(0.0f, shape.radius - depth);
  return walker.GetStage().Overlap(shape, {.ignore = walker}).empty();
}

TEST(Walking, StopsAndRestsInAnyCorner) {
  ForEachFormAndShape([](Form form, const Collider& shape) {
    for (const float degrees : {5.0f, 10.0f, 30.0f, 90.0f, 120.0f, 170.0f}) {
      for (const float speed : {2.0f, 6.0f, 30.0f}) {
        SCOPED_TRACE(testing::Message() << degrees << " degrees at " << speed);
        Stage stage;
        AddGround(stage, form);
        const Vec3 inward = AddCorner(stage, form, degrees, 0.2f);
        Walker& walker = AddWalker(stage, inward * -(0.6f / Sin(Radians(degrees / 2)) + 0.3f), shape);
        walker.wanted = ToGround(inward) * speed;
        RunFor(stage, 3);
        const Vec3 rest = walker.Position();
        for (int tick = 0; tick < 30; ++tick) {
          stage.Step();
          ASSERT_LT(Distance(walker.Position(), rest), 2e-4f);
          ASSERT_TRUE(walker.Moves().IsGrounded());
        }
        EXPECT_TRUE(IsClear(walker));
        EXPECT_LT(rest.x, -0.39f);
        EXPECT_NEAR(walker.Feet(), 0, 0.001f);
        if (shape.kind == collision::ShapeKind::Box) continue;
        EXPECT_NEAR(Length(Flatten(rest)) * Sin(Radians(degrees / 2)), 0.4f, 0.002f);
      }
    }
  });
}

TEST(Walking, StopsWhereARampMeetsTheCeiling) {
  ForEachFormAndShape([](Form form, const Collider& shape) {
    for (const float degrees : {10.0f, 20.0f, 40.0f}) {
      for (const float speed : {3.0f, 20.0f}) {
        Stage stage;
        AddGround(stage, form);
        AddSolid(stage, form, {6, 0.5f, 50}, {0, 2.75f, 0});
        const Quat tilt = AxisAngle({1, 0, 0}, -Radians(degrees));
        AddSolid(stage, form, {4, 0.2f, 20}, tilt * Vec3(0, -0.1f, 10), tilt);
        Walker& walker = AddWalker(stage, {0.5f, 0, -2}, shape);
        walker.wanted = {0, speed};
        RunFor(stage, 5);
        const Vec3 rest = walker.Position();
        RunFor(stage, 0.5f);
        EXPECT_LT(Distance(walker.Position(), rest), 2e-4f);
        EXPECT_NEAR(rest.x, 0.5f, 0.001f);
        EXPECT_NEAR(rest.y, 2.5f - shape.size.y / 2, 0.003f);
        EXPECT_TRUE(IsClear(walker) && walker.Moves().IsGrounded());
      }
    }
  });
}

TEST(Walking, GetsNoHigherOnACliffThanItsJumpAndSlidesDown) {
  ForEachFormAndShape([](Form form, const Collider& shape) {
    for (const float degrees : {55.0f, 60.0f, 80.0f}) {
      for (const int rate : {30, 240}) {
        SCOPED_TRACE(testing::Message() << degrees << " degrees at " << rate << " Hz");
        Stage stage({.ticksPerSecond = rate});
        AddGround(stage, form);
        const Quat tilt = AxisAngle({1, 0, 0}, -Radians(degrees));
        AddSolid(stage, form, {20, 1, 40}, tilt * Vec3(0, -0.5f, 19), tilt);
        Walker& walker = AddWalker(stage, {0, 0, -2}, shape);
        walker.wanted = {0, 6};
        RunFor(stage, 1);
        EXPECT_NEAR(walker.Feet(), 0, 0.001f);
        ASSERT_TRUE(walker.Moves().Jump(4));
        float highest = 0;
        while (!walker.Moves().IsGrounded() && stage.Time() < 3) {
          stage.Step();
          highest = std::max(highest, walker.Feet());
        }
        EXPECT_NEAR(highest, 16 / (2 * 9.8f), 0.01f);
        EXPECT_LT(stage.Time(), 2.1);
        EXPECT_NEAR(walker.Feet(), 0, 0.003f);
      }
    }
  });
}

TEST(Walking, ALooseBallSlidesDownACliffAsPhysicsSays) {
  Stage stage;
  const Quat tilt = AxisAngle({1, 0, 0}, -Radians(60));
  AddSolid(stage, Form::Meshes, {20, 1, 40}, tilt * Vec3(0, -0.5f, 0), tilt);
  GameObject& ball = stage.AddGameObject();
  ball.SetPosition(tilt * Vec3(0, 0.4f, 0));
  ball.AddComponent(Collider::Sphere(0.4f));
  ball.AddComponent(Body{});
  RunFor(stage, 1);
  EXPECT_NEAR((Inverse(tilt) * ball.Position()).z, -9.8f * Sin(Radians(60)) / 2, 0.1f);
  EXPECT_NEAR(Length(ball.GetComponent<Body>().velocity), 9.8f * Sin(Radians(60)), 0.1f);
}

TEST(Walking, StandsAndJumpsInAHollowBetweenSteepSlopes) {
  ForEachFormAndShape([](Form form, const Collider& shape) {
    for (const float otherSide : {60.0f, 90.0f}) {
      Stage stage;
      for (const float degrees : {-60.0f, otherSide}) {
        const Quat tilt = AxisAngle({0, 0, 1}, Radians(degrees));
        AddSolid(stage, form, {12, 1, 20}, tilt * Vec3(0, -0.5f, 0), tilt);
      }
      Walker& walker = AddWalker(stage, {-0.7f, 2.5f, 0}, shape);
      RunFor(stage, 2);
      const Vec3 rest = walker.Position();
      for (int tick = 0; tick < 60; ++tick) {
        stage.Step();
        ASSERT_TRUE(walker.Moves().IsGrounded());
        ASSERT_LT(Distance(walker.Position(), rest), 1e-3f);
      }
      walker.wanted = {0, 3};
      RunFor(stage, 1);
      EXPECT_NEAR(walker.Position().z, 3, 0.01f);
      ASSERT_TRUE(walker.Moves().Jump(4));
      RunFor(stage, 0.4f);
      EXPECT_NEAR(walker.Position().y - rest.y, 0.815f, 0.01f);
    }
  });
}

TEST(Walking, ComesOutOnTopOfGroundMadeOfBlocks) {
  ForEachFormAndShape([](Form form, const Collider& shape) {
    // A mesh has no inside, so there the centre must not be far below the surface.
    const float depth = form == Form::Boxes ? 0.6f : shape.size.y / 2;
    for (const Vec2 at : {Vec2(0, 0), Vec2(0.5f, 0.5f), Vec2(0.45f, 0.1f), Vec2(0.3f, -0.5f)}) {
      for (const int layers : {1, 3}) {
        Stage stage;
        for (int index = 0; index < 49 * layers; ++index) {
          const int x = index % 7, z = index / 7 % 7, layer = index / 49;
          AddSolid(stage, form, Vec3(1), Vec3(x - 3, -layer, z - 3) - kUp * 0.5f);
        }
        Walker& walker = AddWalker(stage, FromGround(at, -depth), shape);
        RunFor(stage, 0.5f);
        EXPECT_NEAR(walker.Feet(), 0, 0.003f);
        EXPECT_LT(Distance(ToGround(walker.Position()), at), 0.01f);
        EXPECT_TRUE(walker.Moves().IsGrounded());
      }
    }
  });
}

// Walks for a time, and returns the ticks spent off the ground.
int TicksInAir(Stage& stage, Walker& walker, Vec2 velocity, float seconds) {
  walker.wanted = velocity;
  int count = 0;
  for (int tick = static_cast<int>(std::round(seconds / stage.TickLength())); tick > 0; --tick) {
    stage.Step();
    count += walker.Moves().IsGrounded() ? 0 : 1;
  }
  return count;
}

TEST(Walking, NeverCatchesOnTheInnerEdgesOfAFloorOrAWall) {
  for (const Collider& shape : kWalkerShapes) {
    for (const float speed : {0.5f, 5.0f, 30.0f}) {
      for (const Transform& place :
           {Transform{}, Transform{{5000, 20, -5000}, Yaw(0.7f)}, Transform{{3, 1, 2}, Euler({0, 2, 0.3f}), 2}}) {
        SCOPED_TRACE(testing::Message() << "shape " << static_cast<int>(shape.kind) << " at " << speed << ", x "
                                        << place.position.x);
        std::vector<collision::Triangle> triangles;
        AddRectangle(triangles, {-20, 0, -10}, {40, 0, 0}, {0, 0, 10}, 50);
        AddRectangle(triangles, {-20, 0, 0}, {40, 0, 0}, {0, 10, 0}, 50);
        Stage stage;
        GameObject& level = stage.AddGameObject();
        level.GetComponent<Transform>() = place;
        level.AddComponent(MeshOf(triangles));
        Walker& walker = AddWalker(stage, place.Apply({-15, 0.2f, -0.6f / place.scale}), shape);
        const Vec2 along = Normalize(ToGround(place.rotation * Vec3(1, 0, 0)));
        const Vec2 intoWall = ToGround(place.rotation * Vec3(0, 0, 1));
        RunFor(stage, 0.5f);
        const Vec3 start = walker.Position();
        EXPECT_EQ(TicksInAir(stage, walker, (along + intoWall * 0.5f) * speed, 1), 0);
        // At 5 km, a float has steps of half a millimetre.
        EXPECT_NEAR(Dot(ToGround(walker.Position() - start), along), speed, place.position.x > 100 ? 0.03f : 0.005f);
        EXPECT_TRUE(IsClear(walker));
      }
    }
  }
}

TEST(Walking, ClimbsStairsUpAndDownWhilePressedAgainstTheirWall) {
  ForEachFormAndShape([](Form form, const Collider& shape) {
    for (const float speed : {1.0f, 6.0f, 30.0f}) {
      for (const int rate : {30, 240}) {
        for (const float rise : {0.18f, 0.3f}) {
          SCOPED_TRACE(testing::Message() << speed << " m/s at " << rate << " Hz, steps of " << rise);
          Stage stage({.ticksPerSecond = rate});
          AddGround(stage, form);
          AddSolid(stage, form, {40, 8, 1}, {0, 4, 1});
          for (const float step : {1.0f, 2.0f, 3.0f, 4.0f, 5.0f})
            AddSolid(stage, form, {12 - step * 0.6f, rise * step, 4}, {7, rise * step / 2, 0});
          Walker& walker = AddWalker(stage, {0, 0, 0}, shape);
          stage.Step();
          EXPECT_EQ(TicksInAir(stage, walker, Vec2(1, 0.2f) * speed, 7 / speed), 0);
          EXPECT_NEAR(walker.Position().x, 7, 0.15f);
          EXPECT_NEAR(walker.Feet(), 5 * rise, 0.003f);
          EXPECT_EQ(TicksInAir(stage, walker, Vec2(1, 0.2f) * speed, 8 / speed), 0);
          EXPECT_NEAR(walker.Feet(), 0, 0.003f);
        }
      }
    }
  });
}

TEST(Walking, ClimbsNarrowTreadsAtAnySpeed) {
  for (const Form form : {Form::Boxes, Form::Meshes}) {
    for (const float tread : {0.15f, 0.2f}) {
      for (const float speed : {2.0f, 6.0f, 8.0f, 10.0f, 15.0f}) {
        for (const float radius : {0.3f, 0.4f}) {
          Stage stage;
          AddGround(stage, form);
          for (int step = 1; step <= 10; ++step) {
            const auto count = static_cast<float>(step);
            AddSolid(stage, form, {40, 0.2f * count, 4}, {21 + tread * count, 0.1f * count, 0});
          }
          Walker& walker = AddWalker(stage, {speed / 100, 0, 0}, Collider::Capsule(radius, 1.6f));
          stage.Step();
          EXPECT_EQ(TicksInAir(stage, walker, {speed, 0}, 6 / speed), 0);
          EXPECT_NEAR(walker.Feet(), 2, 0.003f) << "tread " << tread << ", speed " << speed << ", radius " << radius;
        }
      }
    }
  }
}

TEST(Walking, StopsAtCratesThatAreAgainstAWall) {
  for (const Collider& shape : kWalkerShapes) {
    for (const float mass : {1.0f, 70.0f, 1000.0f}) {
      for (const int crates : {1, 4}) {
        SCOPED_TRACE(testing::Message() << "shape " << static_cast<int>(shape.kind) << ", mass " << mass << ", crates "
                                        << crates);
        Stage stage;
        AddGround(stage, Form::Boxes);
        GameObject& wall = AddSolid(stage, Form::Boxes, {1, 4, 10}, {8.5f, 2, 0});
        for (int crate = 0; crate < crates; ++crate)
          AddWalker(stage, Vec3(7.4f - 1.1f * static_cast<float>(crate), 0, 0), Collider::Box(Vec3(1)));
        Walker& walker = AddWalker(stage, {}, shape);
        walker.Moves().mass = mass;
        walker.wanted = {6, 0};
        RunFor(stage, 4);
        for (int tick = 0; tick < 30; ++tick) {
          stage.Step();
          ASSERT_NEAR(walker.Position().x, 7.6f - static_cast<float>(crates), 0.02f);
        }
        const float stopped = walker.Position().x;
        wall.Destroy();
        RunFor(stage, 0.5f);
        EXPECT_GT(walker.Position().x, stopped + 0.3f);
      }
    }
  }
}

TEST(Walking, GrowsWiderOnASlopeOrBesideAWallButNotInAPassage) {
  for (const Form form : {Form::Boxes, Form::Meshes}) {
    for (const int walls : {0, 1, 2}) {
      Stage stage;
      AddSolid(stage, form, {20, 1, 20}, {0, -0.5f, 0}, Euler({Radians(30), 0, 0}));
      for (int wall = 0; wall < walls; ++wall) AddSolid(stage, form, {1, 8, 8}, {wall == 0 ? 0.76f : -0.76f, 0, 0});
      Walker& walker = AddWalker(stage, {0, 0.3f, 0}, Collider::Sphere(0.25f));
      RunFor(stage, 0.5f);
      EXPECT_EQ(walker.TryResizeCollider(kPerson), walls < 2);
      EXPECT_TRUE(IsClear(walker, 0.006f));
    }
  }
}

TEST(Walking, StepsOverALowSheetAndABevelButNotAHighStep) {
  for (const Collider& shape : kWalkerShapes) {
    const auto reach = [&](float height, float bevel, float length) {
      std::vector<collision::Triangle> triangles;
      AddRectangle(triangles, {-5, 0, -5}, {20, 0, 0}, {0, 0, 10}, 3);
      AddRectangle(triangles, {2, 0, -5}, {0, height - 2 * bevel, 0}, {0, 0, 10}, 2);
      AddRectangle(triangles, {2, height - 2 * bevel, -5}, {bevel, 2 * bevel, 0}, {0, 0, 10}, 2);
      AddRectangle(triangles, {2 + bevel, height, -5}, {length, 0, 0}, {0, 0, 10}, 2);
      Stage stage;
      stage.AddGameObject().AddComponent(MeshOf(triangles));
      Walker& walker = AddWalker(stage, {}, shape);
      stage.Step();
      EXPECT_EQ(TicksInAir(stage, walker, {3, 0}, 2), 0);
      return walker.Position().x;
    };
    SCOPED_TRACE(static_cast<int>(shape.kind));
    EXPECT_NEAR(reach(0.2f, 0, 0), 6, 0.1f);
    EXPECT_NEAR(reach(0.28f, 0.06f, 2), 6, 0.1f);
    EXPECT_LT(reach(0.34f, 0, 2), 2);
    EXPECT_LT(reach(0.45f, 0.2f, 2), 2);
  }
}

TEST(Walking, AsksForRoomBeforeItStandsUp) {
  for (const Form form : {Form::Boxes, Form::Meshes}) {
    Stage stage;
    AddGround(stage, form);
    AddSolid(stage, form, {4, 0.2f, 4}, {4, 1.3f, 0});
    Walker& walker = AddWalker(stage, {});
    stage.Step();
    ASSERT_TRUE(walker.TryResizeCollider(Collider::Capsule(0.4f, 1)));
    EXPECT_NEAR(walker.Feet(), 0, 1e-4f);
    EXPECT_TRUE(walker.HasRoomFor(kPerson));
    EXPECT_EQ(TicksInAir(stage, walker, {4, 0}, 1), 0);
    EXPECT_FALSE(walker.HasRoomFor(kPerson));
    EXPECT_FALSE(walker.TryResizeCollider(kPerson));
    EXPECT_EQ(walker.GetComponent<Collider>().size.y, 1);
    EXPECT_TRUE(walker.HasRoomFor(Collider::Capsule(0.4f, 1.2f)));
    EXPECT_EQ(TicksInAir(stage, walker, {4, 0}, 1), 0);
    EXPECT_TRUE(walker.TryResizeCollider(kPerson));
    EXPECT_NEAR(walker.Position().y, 0.9f, 1e-3f);
  }
}

}  // namespace butai::walking_test
