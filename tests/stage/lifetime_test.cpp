// Every drastic deed in every kind of callback. It means most under the address sanitizer.
#include <gtest/gtest.h>

#include <map>
#include <stdexcept>

#include "butai/stage.hpp"

namespace butai::lifetime_test {

enum class Hook { Create, Update, Late, Event, Button, Enter, Stay, Exit, Destroy, StateEnter, StateRun, StateExit };
constexpr int kHooks = 12;
enum class Deed { Self, Other, Target, Parent, Twice, Spawn, Scene, RemoveBehaviour, Throw };
constexpr int kDeeds = 9;
enum class Doer { Object, Behaviour };

// What one object, behaviour or machine has been told.
struct Tally {
  int creates = 0;
  int destroys = 0;
  int openContacts = 0;
  int openStates = 0;
};

// One trial. It is kept outside the stage, so that it outlives what it counts.
struct Plot {
  Hook hook;
  Deed deed;
  Doer doer;
  Handle<> parent{};
  Handle<> other{};
  Handle<> target{};
  Handle<> actor{};
  bool isDone = false;
  std::vector<Handle<>> victims{};
  std::map<std::pair<std::uint32_t, Doer>, Tally> tallies{};
};

void Commit(Plot& plot, GameObject& self) {
  Stage& stage = self.GetStage();
  const auto destroy = [&](GameObject* victim) {
    if (victim == nullptr) return;
    plot.victims.emplace_back(*victim);
    for (const Handle<> child : victim->Children()) plot.victims.push_back(child);
    victim->Destroy();
    for (const Handle<> gone : plot.victims) EXPECT_EQ(stage.Find(gone), nullptr);
  };
  switch (plot.deed) {
    case Deed::Twice:
      destroy(&self);
      [[fallthrough]];
    case Deed::Self:
      return destroy(&self);
    case Deed::Other:
      return destroy(&stage.Get(plot.other));
    case Deed::Target:
      return destroy(&stage.Get(plot.target));
    case Deed::Parent:
      return destroy(&stage.Get(plot.parent));
    case Deed::Spawn:
      for (int i = 0; i < 1000; ++i) {
        auto& spawn = stage.AddGameObject();
        spawn.SetPosition({static_cast<float>(i), -50, 0});
        spawn.AddComponent(Collider::Sphere(0.1f));
        spawn.AddTag("Spawn");
      }
      return;
    case Deed::Scene:
      return stage.ChangeScene("next");
    case Deed::RemoveBehaviour:
      return;
    case Deed::Throw:
      throw std::runtime_error("a bug in the game");
  }
}

template <class Base, Doer Who>
struct Player : Base {
  explicit Player(Plot* trial) : plot(trial) {}

  GameObject& Self() {
    if constexpr (Who == Doer::Object) {
      return *this;
    } else {
      return this->Owner();
    }
  }
  Tally& Own() { return plot->tallies[{Self().Id(), Who}]; }
  void Cue(Hook hook) {
    EXPECT_EQ(Own().destroys, hook == Hook::Destroy ? 1 : 0) << "a hook ran after OnDestroy";
    Act(hook, Who);
  }
  void Act(Hook hook, Doer doer) {
    if (Self().Id() != plot->actor.Id() || hook != plot->hook || doer != plot->doer) return;
    if (std::exchange(plot->isDone, true)) return;
    if (plot->deed == Deed::RemoveBehaviour) Self().template RemoveComponent<Player<Behaviour, Doer::Behaviour>>();
    Commit(*plot, Self());
    EXPECT_TRUE(IsFinite(this->Position()));
    EXPECT_EQ(heap.back(), 7);
  }

  void OnCreate() override {
    Cue(Hook::Create);
    ++Own().creates;
  }
  void OnUpdate(float /*dt*/) override {
    EXPECT_FALSE(Self().IsDestroyed());
    Cue(Hook::Update);
  }
  void OnLateUpdate(float /*dt*/) override {
    EXPECT_FALSE(Self().IsDestroyed());
    Cue(Hook::Late);
  }
  void OnEvent(const Event& /*event*/) override { Cue(Hook::Event); }
  void OnButtonPressed(Button /*button*/) override { Cue(Hook::Button); }
  void OnCollisionEnter(const Contact& contact) override {
    EXPECT_EQ(++Own().openContacts, 1);
    Cue(Hook::Enter);
    EXPECT_TRUE(IsFinite(contact.other.Position()));
  }
  void OnCollisionStay(const Contact& /*contact*/) override {
    EXPECT_EQ(Own().openContacts, 1);
    Cue(Hook::Stay);
  }
  void OnCollisionExit(const Contact& contact) override {
    EXPECT_EQ(--Own().openContacts, 0);
    Cue(Hook::Exit);
    EXPECT_TRUE(IsFinite(contact.other.Position()));
  }
  void OnDestroy() override {
    ++Own().destroys;
    Cue(Hook::Destroy);
  }

  Plot* plot;
  std::vector<int> heap{7};
};

using Puppet = Player<GameObject, Doer::Object>;
using Strings = Player<Behaviour, Doer::Behaviour>;

enum class Part { First, Second };

struct Counted : fsm::State<Puppet> {
  void Enter(Puppet& puppet) const override { ++puppet.Own().openStates; }
  void Exit(Puppet& puppet) const override { --puppet.Own().openStates; }
};

const StateChart kActs([](ChartBuilder<Puppet, Part>& chart) {
  chart.Add(Part::First, "First")
      .Use(Counted{})
      .Execute([](Puppet& puppet) { puppet.Act(Hook::StateRun, Doer::Object); })
      .Exit([](Puppet& puppet) { puppet.Act(Hook::StateExit, Doer::Object); })
      .After(0.05f, Part::Second);
  chart.Add(Part::Second, "Second").Use(Counted{}).Enter([](Puppet& puppet) {
    puppet.Act(Hook::StateEnter, Doer::Object);
  });
});

struct Actor : Puppet {
  using Puppet::Puppet;
  void OnCreate() override {
    plot->actor = *this;
    SetParent(plot->parent);
    AddComponent(Collider::Sphere(1).AsTrigger());
    AddStateMachine(kActs);
    GetStage().AddGameObject<Puppet>(plot).SetParent(*this);
    Post(*this, 1, 0.03f);
    AddComponent(Strings(plot));
    Puppet::OnCreate();
  }
};

struct Chaser : Puppet {
  using Puppet::Puppet;
  void OnUpdate(float /*dt*/) override {
    if (Find(plot->target) != nullptr) GetComponent<Agent>().Navigate(plot->target);
  }
};

// Gives the number of exceptions, 0 or 1.
template <class Action>
int Survive(const Action& action) {
  try {
    action();
    return 0;
  } catch (const std::runtime_error&) {
    return 1;
  }
}

// The actor touches the other, is pressed and written to, changes state, stops touching, and is destroyed.
int Perform(Stage& stage, Plot& plot) {
  plot.parent = stage.AddGameObject<Puppet>(&plot);
  plot.target = stage.AddGameObject<Puppet>(&plot);
  stage.Get(plot.target).SetPosition({30, 0, 0});
  auto& other = stage.AddGameObject<Chaser>(&plot);
  plot.other = other;
  other.AddComponent(Collider::Sphere(0.5f));
  other.AddComponent(Agent{});
  other.AddComponent(Strings(&plot));
  int errors = Survive([&] { stage.AddGameObject<Actor>(&plot); });
  for (int tick = 1; tick <= 10; ++tick) {
    Input input;
    if (tick == 2) input.buttons.Press(Button::A);
    if (tick == 5 && stage.Find(plot.other) != nullptr) other.Teleport({9, 0, 0});
    if (tick == 7 && stage.Find(plot.actor) != nullptr) stage.Get(plot.actor).Destroy();
    errors += Survive([&] { stage.Step(input); });
    DrawList list;
    stage.Draw(list, 0.5f);
  }
  return errors;
}

void RunTrial(Plot plot) {
  Stage stage;
  stage.AddScene("next", [](Stage& next) { next.AddGameObject().AddTag("Next"); });
  EXPECT_EQ(Perform(stage, plot), plot.deed == Deed::Throw ? 1 : 0);
  EXPECT_TRUE(plot.isDone);
  EXPECT_EQ(stage.Group("Spawn").size(), plot.deed == Deed::Spawn ? 1000U : 0U);
  EXPECT_EQ(stage.Group("Next").size(), plot.deed == Deed::Scene ? 1U : 0U);
  const bool isOneGone = plot.deed == Deed::Other || plot.deed == Deed::Target || plot.deed == Deed::Parent;
  EXPECT_EQ(stage.Objects<Puppet>().size(), plot.deed == Deed::Scene ? 0U : isOneGone ? 2U : 3U);

  for (int i = 0; i < 8; ++i) stage.AddGameObject();
  for (const Handle<> gone : plot.victims) EXPECT_EQ(stage.Find(gone), nullptr);
  stage.ChangeScene("next");
  for (const auto& [who, tally] : plot.tallies) {
    EXPECT_EQ(tally.destroys, tally.creates) << "object " << who.first;
    EXPECT_EQ(tally.openContacts, 0) << "object " << who.first;
    // An Exit that throws leaves its machine in that state, to exit again.
    if (plot.deed != Deed::Throw || plot.hook != Hook::StateExit) {
      EXPECT_EQ(tally.openStates, 0);
    }
  }
}

class AnyCallback : public testing::TestWithParam<int> {};

TEST_P(AnyCallback, LeavesTheStageSound) {
  for (int hook = 0; hook < kHooks; ++hook) {
    for (const Doer doer : {Doer::Object, Doer::Behaviour}) {
      if (doer == Doer::Behaviour && hook > static_cast<int>(Hook::Destroy)) continue;
      SCOPED_TRACE("hook " + std::to_string(hook) + (doer == Doer::Object ? " of an object" : " of a behaviour"));
      RunTrial({static_cast<Hook>(hook), static_cast<Deed>(GetParam()), doer});
    }
  }
}

std::string DeedName(const testing::TestParamInfo<int>& trial) {
  return std::array<const char*, kDeeds>{"DestroyingItself",  "DestroyingTheOther", "DestroyingTheChaseTarget",
                                         "DestroyingAParent", "DestroyingTwice",    "SpawningAThousand",
                                         "ChangingScene",     "RemovingABehaviour", "Throwing"}[trial.param];
}

INSTANTIATE_TEST_SUITE_P(Lifetime, AnyCallback, testing::Range(0, kDeeds), DeedName);

TEST(Lifetime, ABehaviourAddedBetweenTicksMayChangeScene) {
  struct Trapdoor : Behaviour {
    void OnCreate() override {
      GetStage().ChangeScene("next");
      EXPECT_FALSE(Owner().IsDestroyed());
    }
  };
  Stage stage;
  stage.AddScene("next", [](Stage&) {});
  stage.AddGameObject().AddComponent(Trapdoor{});
  stage.Step();
  EXPECT_EQ(stage.SceneName(), "next");
}

TEST(Lifetime, ASceneChangeOutlastsAnOnDestroyThatThrows) {
  struct Sulker : GameObject {
    void OnDestroy() override { throw std::runtime_error("a bug in the game"); }
  };
  Stage stage;
  stage.AddScene("next", [](Stage& next) { next.AddGameObject(); });
  stage.AddGameObject<Sulker>();
  EXPECT_THROW(stage.ChangeScene("next"), std::runtime_error);
  stage.Step();
  EXPECT_EQ(stage.SceneName(), "next");
  EXPECT_EQ(stage.ObjectCount(), 1U);
}

}  // namespace butai::lifetime_test
