// The stage, its objects, and what moves them.
#include <gtest/gtest.h>

#include <butai/stage.hpp>

namespace compat::objects {

using namespace butai;

struct Ping {};
struct Heard {
  std::string hooks;
};

template <class Base>
struct Listener : Base {
  void Note(const char* hook) {
    std::string& hooks = this->GetStage().template GetData<Heard>().hooks;
    if (hooks.find(hook) == std::string::npos) hooks.append(hook).append(" ");
  }
  void OnCreate() override { Note("create"); }
  void OnButtonPressed(Button /*button*/) override { Note("button"); }
  void OnKeyPressed(Key /*key*/) override { Note("key"); }
  void OnEvent(const Event& event) override { Note(event.As<Ping>() && event.Sender().IsNull() ? "event" : "other"); }
  void OnUpdate(float /*dt*/) override { Note("update"); }
  void OnCollisionEnter(const Contact& contact) override {
    Note(contact.trigger && IsFinite(contact.point + contact.normal) && contact.other.Id() > 0 ? "enter" : "bump");
  }
  void OnCollisionStay(const Contact& /*contact*/) override { Note("stay"); }
  void OnCollisionExit(const Contact& /*contact*/) override { Note("exit"); }
  void OnLateUpdate(float /*dt*/) override { Note("late"); }
  void OnDestroy() override { Note("destroy"); }
  void OnDraw(DrawList& list) const override { list.AddLabel(this->DrawnTransform().position, "here"); }
  void Describe(Fields& fields) const override { fields.Add("where", this->Position()); }
};

void StepFor(Stage& stage, int ticks, const Input& input = {}) {
  for (int tick = 0; tick < ticks; ++tick) stage.Step(input);
}

TEST(Objects, HooksRunInOrder) {
  Stage stage;
  auto& object = stage.AddGameObject<Listener<GameObject>>();
  object.AddComponent(Collider::Sphere(1).AsTrigger());
  GameObject& visitor = stage.AddGameObject();
  visitor.AddComponent(Collider::Capsule(0.5f, 2));
  visitor.AddComponent(Body{.gravity = 0});
  stage.Post(object, Ping{}, 0);
  Input input;
  input.buttons.Press(Button::A);
  input.keys.Press(Key::A);
  StepFor(stage, 2, input);
  visitor.Teleport({9, 0, 0});
  stage.Step();
  object.Destroy();
  EXPECT_TRUE(object.IsDestroyed());
  stage.Step();
  stage.Send(visitor, Ping{});
  EXPECT_EQ(stage.FindData<Heard>()->hooks, "create button key event update enter late stay exit destroy ");
}

TEST(Objects, AreFoundSwitchedAndJoined) {
  Stage stage;
  GameObject& parent = stage.AddGameObject();
  GameObject& child = stage.AddGameObject<Listener<GameObject>>();
  const Handle<> handle = child;
  child.SetName("Child");
  child.AddTag("Young");
  stage.SetShared("Child", child);
  EXPECT_TRUE(stage.Find(handle) == stage.FindShared("Child") && &stage.Get(handle) == &stage.GetShared("Child"));
  EXPECT_TRUE(parent.Find(handle) == parent.Get(handle).As<Listener<GameObject>>() && handle.Id() == child.Id());
  EXPECT_TRUE(child.HasTag("Young") && stage.Group("Young").at(0) == handle && child.Name() == "Child");
  EXPECT_EQ(stage.Objects().size(), stage.ObjectCount());
  child.RemoveTag("Young");

  child.SetParent(parent);
  EXPECT_TRUE(parent.Children().at(0) == handle && child.Parent() == Handle<>(parent));
  parent.SetPosition(kUp);
  parent.SetRotation(kNoRotation);
  const Transform place{.position = child.Position(), .rotation = child.Rotation(), .scale = 1};
  EXPECT_EQ(place, parent.GetComponent<Transform>());
  EXPECT_EQ(place.Apply(child.Forward()), Vec3(0, 1, 1));
  EXPECT_FALSE(child.WorldShape());
  child.SetEnabled(false);
  child.SetVisible(false);
  EXPECT_FALSE(child.IsEnabled() || child.IsVisible());

  Behaviour& behaviour = parent.AddComponent(Listener<Behaviour>());
  EXPECT_TRUE(&behaviour.Owner() == &parent && behaviour.enabled && behaviour.visible);
  StageMember& member = behaviour;
  member.Send(parent, Ping{});
  member.Post(parent, Ping{}, 1);
  EXPECT_NE(member.GetRandom().State(), stage.GetRandom().State());
  member.RemoveComponent<Listener<Behaviour>>();

  static const StateChart kChart([](ChartBuilder<GameObject, int>& chart) { chart.Add(0, "Only"); });
  parent.AddStateMachine(kChart);
  parent.SetStateMachineEnabled(kChart, false);
  stage.Step();
  EXPECT_EQ(parent.StatePath(), "Only");
  EXPECT_EQ(parent.FindComponent<Listener<Behaviour>>(), nullptr);
}

TEST(Objects, StagesChangeSceneAndRewind) {
  Stage stage(StageOptions{
      .seed = 2, .ticksPerSecond = 10, .threads = 1, .readFile = [](const std::string& path) { return path; }});
  EXPECT_EQ(stage.ReadFile("name"), "name");
  const Scene build = [](Stage& fresh) { fresh.AddGameObject().SetUpdatesWhilePaused(true); };
  stage.AddScene("first", build);
  stage.AddScene("second", build);
  stage.ChangeScene("first");
  Snapshot snapshot;
  stage.TakeSnapshot(snapshot);
  const std::uint64_t hash = stage.Hash();
  stage.ChangeScene("second", SceneFade{.color = colors::kWhite, .outSeconds = 0.2f, .inSeconds = 0.2f});
  EXPECT_TRUE(stage.IsChangingScene());
  StepFor(stage, 10, {.move = {0, 1}});
  stage.ConsumeInput();
  EXPECT_EQ(stage.GetInput().move, Vec2(0));
  EXPECT_EQ(stage.SceneName(), "second");
  EXPECT_NEAR(stage.Time() + stage.DrawnTime(), 2 * stage.TickCount() * stage.TickLength(), 1e-5);
  stage.SetPaused(true);
  stage.Quit();
  EXPECT_TRUE(stage.IsPaused() && stage.HasQuit() && snapshot.Bytes() > 0);
  stage.RestoreSnapshot(snapshot);
  EXPECT_EQ(stage.Hash(), hash);
}

TEST(Objects, BodiesStandJumpAndAreHit) {
  Stage stage;
  const FixedBox& floor = AddFloor(stage, {20, 20}, {0, 0});
  AddBox(stage, BoxOptions{.size = Vec3(1),
                           .position = {5, 0, 0},
                           .rotation = kNoRotation,
                           .color = colors::kBrick,
                           .texture = Texture::Bricks});
  GameObject& ball = stage.AddGameObject();
  ball.SetPosition(kUp);
  const Layers layer = kDefaultLayer;
  const Collider collider{.kind = collision::ShapeKind::Box,
                          .size = Vec3(1),
                          .trigger = false,
                          .layer = layer,
                          .meets = kAllLayers,
                          .enabled = true};
  EXPECT_EQ(ball.AddComponent(collider), Collider::Box(Vec3(1)));
  Body& body = ball.AddComponent(Body{.velocity = {},
                                      .mass = kInfiniteMass,
                                      .gravity = 9.8f,
                                      .damping = 0,
                                      .restitution = 0,
                                      .groundRestitution = 0,
                                      .stepHeight = 0.3f,
                                      .maxSlope = 1,
                                      .turnSpeed = 0,
                                      .enabled = true});
  body.AddForce({1, 0, 0});
  StepFor(stage, 60);
  EXPECT_TRUE(body.IsGrounded());
  EXPECT_TRUE(body.Jump(4));

  const QueryFilter filter{.layers = kAllLayers, .ignore = ball, .triggers = false, .bodies = true};
  const StageHit hit = stage.Raycast(2.0f * kUp, -2.0f * kUp, filter).value();
  EXPECT_TRUE(hit.object == Handle<>(floor));
  EXPECT_NEAR(hit.fraction + hit.point.y + hit.normal.y, 1.5f, 1e-3f);
  EXPECT_TRUE(stage.Sweep(collision::Shape::Sphere(kUp, 0.1f), -kUp, filter));
  EXPECT_EQ(stage.Overlap(collision::Shape::Sphere({}, 1), filter).size(), 1U);
}

TEST(Objects, AgentsWalkTheirMap) {
  Stage stage;
  AddFloor(stage, {40, 40});
  const CellMapOptions options{.origin = {},
                               .width = 9,
                               .height = 5,
                               .cellSize = 1,
                               .defaultCost = 1,
                               .drawing = CellDrawing::Grid,
                               .stepHeight = 0.01f,
                               .headroom = 2,
                               .layers = kAllLayers};
  stage.AddGameObject<CellMap>(nav::Grid(2, 2), options).MoveTo({-9, 0, 0});
  auto& map = stage.AddGameObject<CellMap>(options);
  const FixedBox& crate = AddBox(stage, {.position = {4.5f, 0.5f, 2.5f}});
  map.AddObstacle(crate);
  map.RemoveObstacle(crate);
  map.Bake();
  CellArea& area = map;
  area.Fill({0, 0, 2, 1}, 2);
  area.SetCost({0, 0}, 3);
  area.SetDrawing(CellDrawing::Costs);
  EXPECT_TRUE(area.Contains(area.Origin()) && area.Drawing() == CellDrawing::Costs && area.CellSize() == 1);
  EXPECT_EQ(area.Cost(area.CellAt(crate.Position())), nav::kWall);
  EXPECT_EQ(area.Width() + area.Height(), area.GetGrid().Width() + 5);
  const WorldPath path = area.FindPath(area.CenterOf({1, 2}), area.CenterOf({7, 2}), {.radius = 0.3f});
  EXPECT_TRUE(path.status == nav::PathStatus::Found && path.cost > 6);

  GameObject& walker = stage.AddGameObject();
  walker.SetPosition(path.points.front() + 0.3f * kUp);
  walker.AddComponent(Collider::Sphere(0.3f));
  Agent& agent = walker.AddComponent(Agent{.map = map,
                                           .maxSpeed = 4,
                                           .acceleration = 30,
                                           .slowingDistance = 1,
                                           .stoppingGap = 0.1f,
                                           .drawRoute = true,
                                           .enabled = true});
  for (int tick = 0; tick < 300; ++tick) {
    agent.Navigate(crate);
    agent.Navigate(path.points.back());
    stage.Step();
    ASSERT_TRUE(tick != 30 || RouteOf(walker).size() > 1);
  }
  EXPECT_EQ(ToString(agent.GetStatus()), "Arrived") << agent.GetReason();
}

TEST(Objects, SteeringPushesABody) {
  Stage stage;
  GameObject& other = stage.AddGameObject();
  other.SetPosition({9, 0, 0});
  GameObject& bird = stage.AddGameObject();
  bird.AddComponent(Collider::Sphere(0.2f));
  Steering& wings = bird.AddComponent(Steering(SteeringOptions{.maxSpeed = 5,
                                                               .maxForce = 9,
                                                               .combine = steering::Combine::ByWeight,
                                                               .turnSpeed = 10,
                                                               .flies = true,
                                                               .groupRange = 5,
                                                               .lookAhead = 1,
                                                               .drawForce = false}));
  const std::vector<Vec3> points{other.Position()};
  wings.Seek(points[0], 9)
      .Flee(-points[0])
      .Arrive(points[0])
      .Pursue(other)
      .Evade(other)
      .Wander(1, {})
      .FollowPath(points, 1, {});
  wings.AvoidWalls().AvoidObstacles("Rock").Separation("Bird").Alignment("Bird").Cohesion("Bird").Add(kUp, 1);
  EXPECT_GT(wings.Force().x, 0);
  EXPECT_EQ(wings.AsMover().maxSpeed, wings.options.maxSpeed);
  FaceToward(bird, points[0], 12);
  EXPECT_GT(bird.Forward().x, 0);
}

TEST(Objects, SeeAndHear) {
  Stage stage;
  GameObject& thief = stage.AddGameObject();
  thief.SetPosition({0, 0, 3});
  Perception& senses =
      stage.AddGameObject().AddComponent(Perception(thief, PerceptionOptions{.sightRange = 8,
                                                                             .fieldOfView = 1,
                                                                             .closeRange = 0,
                                                                             .eyeHeight = 0,
                                                                             .hearing = 1,
                                                                             .hearingThroughWalls = 0.5f,
                                                                             .memory = 10,
                                                                             .lookInterval = 0,
                                                                             .walls = kAllLayers}));
  StepFor(stage, 2);
  MakeNoise(thief, Noise{.range = 5, .about = kUp});
  EXPECT_TRUE(senses.SeesTarget() && senses.CanSee(stage.Get(senses.target).Position()) && senses.LastSeen() &&
              senses.LastKnown());
  const Clue clue = senses.LastHeard().value();
  EXPECT_TRUE(clue.position == kUp && clue.age < senses.options.memory);
  EXPECT_FALSE(senses.SightOutline(8).empty());
  senses.Forget();
  EXPECT_FALSE(senses.LastHeard());
}

}  // namespace compat::objects
