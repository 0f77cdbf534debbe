// What the inspector reads from a real stage.
#include <gtest/gtest.h>

#include <algorithm>

#include "butai/fsm.hpp"
#include "butai/stage.hpp"
#include "inspector/stage_view.hpp"
#include "support/rewinding_game.hpp"
#include "world/inspect.hpp"

namespace butai::inspector::stage_test {

struct Shout {};

struct Guard : GameObject {
  void OnCreate() override {
    AddTag("guards");
    AddStateMachine(StateChart([](ChartBuilder<Guard, int>& chart) {
      chart.Add(0, "Wait").After(0.05f, 1);
      chart.Add(1, "Look").When("stick moved", [](const Guard& g) { return g.GetInput().move.x > 0; }, 2);
      chart.Add(2, "Chase").On<Shout>(0);
    }));
  }
  void Describe(Fields& fields) const override {
    fields.Add("hp", 7);
    fields.Add("self", Handle<>(*this));
  }
};

struct Walker : GameObject {
  Walker(Handle<CellMap> ground, Vec3 from, Vec3 to) : map(ground), start(from), goal(to) {}
  void OnCreate() override {
    SetPosition(start);
    AddComponent(Collider::Sphere(0.25f));
    AddComponent(Agent{.map = map});
  }
  void OnUpdate(float /*dt*/) override { GetComponent<Agent>().Navigate(goal); }

  Handle<CellMap> map;
  Vec3 start, goal;
};

class Inspecting : public testing::Test {
 protected:
  void Step(int ticks, const Input& input = {}) {
    for (int i = 0; i < ticks; ++i) host.Step(input);
  }
  std::string History(Handle<> object) {
    const DecisionDetails details = DescribeObject(stage.Get(object), log).decisions.at(0);
    std::string text;
    for (const LogLine& line : details.log) text += std::to_string(line.tick) + " " + line.cause + "; ";
    return text;
  }
  // A wall along x = 10.5 with a gap at its far end.
  Handle<CellMap> AddYard() {
    AddFloor(stage, {60, 60});
    AddBox(stage, {.size = {1, 1, 16}, .position = {10.5f, 0.5f, 8}});
    return stage.AddGameObject<CellMap>(CellMapOptions{.width = 20, .height = 20});
  }
  DrawList Drawn(std::string_view name, Handle<> object) {
    DrawList list;
    const GameObject* shown[] = {&stage.Get(object), &stage.Get(object)};
    const bool isShared = name == "Costs" || name == "Flow fields";
    for (const detail::Overlay& overlay : detail::OverlaysOf(stage)) {
      if (overlay.name == name) overlay.draw(std::span(shown).first(isShared ? 2 : 1), shown[0]->Position(), list);
    }
    return list;
  }

  test::RewindingGame game;
  Stage& stage = game.stage;
  host::Host host{game};
  TransitionLog log{host};
};

TEST_F(Inspecting, EachTransitionHasItsTickAndCauseAndFollowsARewind) {
  const Handle<> first = stage.AddGameObject<Guard>();
  const Handle<> second = stage.AddGameObject<Guard>();
  Step(5);
  Step(1, {.move = {1, 0}});
  stage.Post(second, Shout{});
  Step(1);
  const std::string timer = "3 timer \"after 0.05 s\"; ";
  EXPECT_EQ(History(first), timer + "6 guard \"stick moved\"; ");
  EXPECT_EQ(History(second), timer + "6 guard \"stick moved\"; 7 event \"Shout\"; ");

  host.Seek(4);
  EXPECT_EQ(History(second), timer);
  Step(4);
  Step(1, {.move = {1, 0}});
  EXPECT_EQ(History(second), timer + "9 guard \"stick moved\"; ");
}

TEST_F(Inspecting, ListsLivingObjectsWithTheirFieldsAndComponents) {
  stage.AddGameObject().Destroy();
  Guard& guard = stage.AddGameObject<Guard>();
  guard.AddComponent(Collider::Sphere(2));
  std::vector<ObjectSummary> objects;
  ListObjects(stage, objects);
  ASSERT_EQ(objects.size(), 1u);
  EXPECT_EQ(objects[0].state, "Wait");
  EXPECT_EQ(objects[0].shape.radius, 2);

  const ObjectDetails details = DescribeObject(guard, log);
  std::string text;
  for (const Field& field : details.sections.at(0).fields) text += field.name + "=" + field.value + " ";
  EXPECT_EQ(text, "hp=7 self=Guard 2 tag=guards ");
  EXPECT_EQ(details.sections.back().title, "Collider");
}

TEST_F(Inspecting, SaysWhyAGoalIsUnreachable) {
  const Handle<CellMap> map = AddYard();
  const Handle<> walker = stage.AddGameObject<Walker>(map, Vec3{2, 0.25f, 2}, Vec3{18, 0, 2});
  Step(5);
  EXPECT_EQ(DescribeObject(stage.Get(walker), log).problem, "");
  stage.Get(map).Fill({10, 16, 1, 4}, nav::kWall);
  Step(200);
  const std::string problem = DescribeObject(stage.Get(walker), log).problem;
  EXPECT_EQ(problem, "Unreachable: " + std::string(stage.Get(walker).GetComponent<Agent>().GetReason()));
}

TEST_F(Inspecting, OverlaysShowTheRouteTheFieldAndTheCostsAndChangeNothing) {
  const Handle<CellMap> map = AddYard();
  stage.Get(map).SetCost({0, 19}, 9);
  Handle<> walker;
  for (int i = 0; i < 64; ++i) {
    walker = stage.AddGameObject<Walker>(map, FromGround(Vec2(1 + i % 8, 1 + i / 8), 0.25f), Vec3{18, 0, 2});
  }
  Step(20);
  const std::uint64_t hash = stage.Hash();

  const DrawList route = Drawn("Routes", walker);
  EXPECT_TRUE(std::any_of(route.Lines().begin(), route.Lines().end(), [](const auto& line) { return line.to.z > 16; }));
  const DrawList flow = Drawn("Flow fields", walker);
  EXPECT_GT(flow.Lines().size(), 3 * 200u);
  EXPECT_LE(flow.Lines().size(), 3 * 384u);
  const DrawList costs = Drawn("Costs", walker);
  EXPECT_EQ(costs.Shapes().size(), 400u);
  ASSERT_EQ(costs.Labels().size(), 1u);
  EXPECT_EQ(costs.Labels()[0].text, "9");
  EXPECT_EQ(Drawn("Headings", walker).Lines().size(), 3u);
  Drawn("Contacts", walker);
  EXPECT_EQ(stage.Hash(), hash);
}

TEST_F(Inspecting, OverlaysShowCollidersContactsAndForces) {
  AddYard();
  GameObject& ball = stage.AddGameObject();
  ball.SetPosition({9.5f, 0.5f, 5});
  ball.AddComponent(Collider::Sphere(0.5f));
  ball.AddComponent(Body{});
  const DrawList contacts = Drawn("Contacts", ball);
  ASSERT_EQ(contacts.Lines().size(), 2 * 3u);
  EXPECT_LT(Distance(Normalize(contacts.Lines()[0].to - contacts.Lines()[0].from), kUp), 1e-3f);
  EXPECT_LT(Distance(contacts.Lines()[3].from, {10, 0.5f, 5}), 1e-3f);
  EXPECT_FALSE(Drawn("Colliders", ball).Lines().empty());

  ball.GetComponent<Body>().AddForce({0, 0, 16});
  Step(1);
  const DrawList forces = Drawn("Forces", ball);
  EXPECT_LT(Distance(forces.Lines()[3].to - forces.Lines()[3].from, {0, 0, 1}), 1e-4f);
}

TEST_F(Inspecting, TheSensesOverlayShowsTheCutConeCluesAndNoises) {
  AddYard();
  GameObject& thief = stage.AddGameObject();
  thief.SetPosition({9, 0.5f, 8});
  GameObject& watcher = stage.AddGameObject();
  watcher.GetComponent<Transform>() = {{7, 0.5f, 8}, Yaw(kPi / 2)};
  watcher.AddComponent(Perception(thief, {.lookInterval = 0}));
  Step(1);
  thief.SetPosition({4, 0.5f, 8});
  MakeNoise(thief, {.range = 4});
  Step(30);

  const DrawList senses = Drawn("Senses", watcher);
  float farthest = 0;
  for (const auto& line : senses.Lines()) farthest = std::max(farthest, line.to.x);
  EXPECT_NEAR(farthest, 10, 1e-3f) << "the wall's face";
  ASSERT_EQ(senses.Labels().size(), 2u);
  EXPECT_EQ(senses.Labels()[0].text, "seen 0.5 s ago");
  EXPECT_EQ(ToGround(senses.Labels()[0].position), Vec2(9, 8));
  EXPECT_EQ(senses.Labels()[1].text, "heard 0.5 s ago");
  const DrawList noise = Drawn("Senses", thief);
  ASSERT_FALSE(noise.Lines().empty());
  EXPECT_NEAR(Distance(noise.Lines()[0].from, thief.Position()), 4, 1e-3f);
  Step(40);
  EXPECT_TRUE(Drawn("Senses", thief).Lines().empty());
}

}  // namespace butai::inspector::stage_test
