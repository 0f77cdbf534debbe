// Stages that would play differently have different hashes.
#include <gtest/gtest.h>

#include <functional>
#include <map>

#include "butai/stage.hpp"

namespace butai::hash_test {

struct Ping {};
struct Pong {};
struct Cat : GameObject {};
struct Dog : GameObject {};
struct Purr : Behaviour {};
struct Bark : Behaviour {};

struct Yard {
  explicit Yard(const StageOptions& options = {}) : stage(options) {
    stage.AddScene("next", [](Stage&) {});
    a.AddTag("red");
    stage.SetShared("Boss", a);
    a.AddComponent(Collider::Sphere(1));
    a.AddComponent(Agent{});
    a.AddComponent(Perception(b));
    a.AddComponent(Steering());
    a.AddComponent(PlayerControl());
    a.AddComponent(Model{});
  }

  Stage stage;
  GameObject& a = stage.AddGameObject();
  GameObject& b = stage.AddGameObject();
  OrbitCamera& camera = stage.AddGameObject<OrbitCamera>(a);
};

using Edit = std::function<void(Yard&)>;

std::uint64_t HashAfter(const Edit& edit) {
  Yard yard;
  edit(yard);
  return yard.stage.Hash();
}

// Each adds one to a member of a component, or of its options.
template <class T, class Value>
Edit Raise(Value T::* member) {
  return [member](Yard& yard) { yard.a.GetComponent<T>().*member += 1; };
}
template <class T, class Options, class Value>
Edit RaiseOption(Value Options::* member) {
  return [member](Yard& yard) { yard.a.GetComponent<T>().options.*member += 1; };
}

TEST(Hash, DiffersForEveryDifferenceThatCanChangeAGame) {
  std::vector<Edit> edits{[](Yard&) {},
                          [](Yard& y) { y.a.RemoveTag("red"), y.a.AddTag("blue"); },
                          [](Yard& y) { y.a.RemoveTag("red"), y.b.AddTag("red"); },
                          [](Yard& y) { y.stage.SetShared("Boss", {}), y.stage.SetShared("King", y.a); },
                          [](Yard& y) { y.stage.SetShared("Boss", {}), y.stage.SetShared("Boss", y.b); },
                          [](Yard& y) { y.stage.AddGameObject<Cat>(); },
                          [](Yard& y) { y.stage.AddGameObject<Dog>(); },
                          [](Yard& y) { y.b.AddComponent(Purr{}); },
                          [](Yard& y) { y.b.AddComponent(Bark{}); },
                          [](Yard& y) { y.a.GetComponent<Steering>().enabled = false; },
                          [](Yard& y) { y.a.RemoveComponent<Steering>(); },
                          [](Yard& y) { y.stage.ChangeScene("next", {.inSeconds = 1}); },
                          [](Yard& y) { y.stage.ChangeScene("next", {.inSeconds = 2}); },
                          [](Yard& y) { y.a.SetName("Ogre"); },
                          [](Yard& y) { y.b.SetName("Ogre"); },
                          [](Yard& y) { y.stage.Post(y.a, Ping{}); },
                          [](Yard& y) { y.stage.Post(y.a, Pong{}); },
                          [](Yard& y) { y.b.Post(y.a, Pong{}); },
                          [](Yard& y) { y.a.GetComponent<Body>().AddForce(kUp); },
                          [](Yard& y) { y.a.GetComponent<Agent>().Navigate(y.b); },
                          [](Yard& y) { y.a.GetComponent<Agent>().Navigate(Vec3(1)); },
                          [](Yard& y) { y.a.GetComponent<Perception>().target = {}; },
                          [](Yard& y) { y.a.GetComponent<PlayerControl>().start = kUp; },
                          [](Yard& y) { y.a.GetComponent<Steering>().options.flies = true; },
                          [](Yard& y) { y.camera.target = y.b; },
                          [](Yard& y) { y.camera.options.turnSpeed += 1; },
                          [](Yard& y) { y.stage.GetCamera().fieldOfView += 1; },
                          [](Yard& y) { y.stage.SetCameraRig({}); },
                          RaiseOption<Perception>(&PerceptionOptions::walls),
                          RaiseOption<PlayerControl>(&PlayerControlOptions::player)};
  for (const auto member : {&Body::mass, &Body::gravity, &Body::damping, &Body::restitution, &Body::groundRestitution,
                            &Body::stepHeight, &Body::maxSlope, &Body::turnSpeed}) {
    edits.push_back(Raise(member));
  }
  for (const auto member : {&Agent::maxSpeed, &Agent::acceleration, &Agent::slowingDistance, &Agent::stoppingGap}) {
    edits.push_back(Raise(member));
  }
  using Senses = PerceptionOptions;
  for (const auto member : {&Senses::sightRange, &Senses::fieldOfView, &Senses::closeRange, &Senses::eyeHeight,
                            &Senses::hearing, &Senses::hearingThroughWalls, &Senses::memory, &Senses::lookInterval}) {
    edits.push_back(RaiseOption<Perception>(member));
  }
  using Forces = SteeringOptions;
  for (const auto member :
       {&Forces::maxSpeed, &Forces::maxForce, &Forces::turnSpeed, &Forces::groupRange, &Forces::lookAhead}) {
    edits.push_back(RaiseOption<Steering>(member));
  }
  using Control = PlayerControlOptions;
  for (const auto member :
       {&Control::speed, &Control::inertia, &Control::damping, &Control::jumpSpeed, &Control::fallLimit}) {
    edits.push_back(RaiseOption<PlayerControl>(member));
  }

  std::map<std::uint64_t, std::size_t> seen;
  for (std::size_t index = 0; index < edits.size(); ++index) {
    EXPECT_EQ(seen.emplace(HashAfter(edits[index]), index).first->second, index) << "these two edits give one hash";
  }
  EXPECT_FALSE(seen.contains(Yard({.ticksPerSecond = 61}).stage.Hash()));
}

TEST(Hash, IgnoresWhatIsOnlySeenOrHeardAndNamesThatLeadNowhere) {
  const std::uint64_t plain = HashAfter([](Yard&) {});
  const Edit edits[] = {[](Yard& y) { y.a.GetComponent<Model>().color = colors::kRed; },
                        [](Yard& y) { y.a.GetComponent<Agent>().drawRoute = true; },
                        [](Yard& y) { y.stage.GetEnvironment().fogDistance = 1; },
                        [](Yard& y) { Audio(y.stage).Play("hit.wav"); },
                        [](Yard& y) { y.b.AddTag("blue"), y.b.RemoveTag("blue"); },
                        [](Yard& y) { y.stage.SetShared("King", {}); }};
  for (const Edit& edit : edits) EXPECT_EQ(HashAfter(edit), plain) << &edit - edits;
}

}  // namespace butai::hash_test
