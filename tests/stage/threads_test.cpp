// Everything that the parallel passes handle, at once. scripts/test-threads runs it under ThreadSanitizer.
#include <gtest/gtest.h>

#include "butai/stage.hpp"

namespace butai::threads_test {

struct Member : GameObject {
  Vec3 goal{};
  Handle<> leader;
  int contacts = 0;

  void OnUpdate(float /*dt*/) override {
    if (auto* agent = FindComponent<Agent>()) leader.IsNull() ? agent->Navigate(goal) : agent->Navigate(leader);
  }
  void OnCollisionEnter(const Contact& /*contact*/) override { ++contacts; }
  void Describe(Fields& fields) const override { fields.Add("contacts", contacts); }
};

struct Cart : GameObject {
  void OnUpdate(float dt) override { SetPosition(Position() + Vec3(2 * dt, 0, 0)); }
};

void BuildFair(Stage& stage) {
  Random& random = stage.GetRandom();
  const auto anywhere = [&] { return FromGround(random.InCircle() * 18.0f, 0.6f); };
  AddFloor(stage, {200, 200});
  for (int i = 0; i < 12; ++i) AddBox(stage, {.size = {3, 2, 1}, .position = anywhere()});
  auto& map = stage.AddGameObject<CellMap>(CellMapOptions{.origin = {-20, 0, -20}, .width = 40, .height = 40});
  stage.AddGameObject<Cart>().AddComponent(Collider::Box({8, 0.4f, 8}));
  stage.AddGameObject<Member>().AddComponent(Collider::Sphere(4).AsTrigger());
  Handle<> leader;
  for (int i = 0; i < 600; ++i) {
    auto& member = stage.AddGameObject<Member>();
    member.SetPosition(anywhere());
    member.AddComponent(i % 7 == 0 ? Collider::Box(Vec3(0.5f)) : Collider::Capsule(0.25f, 1));
    if (i % 10 == 9) {
      member.AddComponent(Body{.velocity = anywhere() * 3.0f, .restitution = 0.8f});
      continue;
    }
    member.AddComponent(Agent{.map = map});
    member.goal = anywhere();
    if (i % 2 == 1) member.leader = leader;
    if (i == 0) leader = member;
  }
}

TEST(Threads, AMixedCrowdPlaysAlikeOnOneAndOnTwo) {
  Stage one;
  Stage two({.threads = 2});
  BuildFair(one);
  BuildFair(two);
  for (int tick = 0; tick < 60; ++tick) {
    one.Step();
    two.Step();
    ASSERT_EQ(one.Hash(), two.Hash()) << "at tick " << tick;
  }
  int contacts = 0;
  for (const Handle<Member> member : one.Objects<Member>()) contacts += one.Get(member).contacts;
  EXPECT_GT(contacts, 1000);
}

}  // namespace butai::threads_test
