// State machines as a scene ends, and the place that a misuse message names.
#include <gtest/gtest.h>

#include "butai/stage.hpp"
#include "support/misuse.hpp"

namespace butai::scene_end_test {

struct Diary {
  std::string text;
};
struct Alarm {};
enum class Mind { Found, Chase, Flee };

struct Guard : GameObject {
  using Machine = StateMachine<Guard, Mind>;

  void OnCreate() override {
    static const StateChart kMind([](ChartBuilder<Guard, Mind>& chart) {
      chart.Add(Mind::Found, "Found").Exit([](Guard& g) { g.Write("exit Found"); });
      chart.Add(Mind::Chase, "Chase").In(Mind::Found).On<Alarm>(Mind::Flee).Exit([](Guard& g) {
        g.Write("exit Chase, seeing " + std::string(g.GetStage().GetShared("Player").Name()));
        EXPECT_EQ(g.IsDestroyed(), !g.isAlarmed);
        if (g.spawns) g.GetStage().AddGameObject<Guard>();
        if (g.throws) throw std::runtime_error("in Exit");
        if (g.raisesAlarm) {
          for (const Handle<Guard> other : g.GetStage().Objects<Guard>()) {
            if (other.Id() != g.Id()) g.Send(other, Alarm{});
          }
        }
      });
      chart.Add(Mind::Flee, "Flee").Exit([](Guard& g) { g.Write("exit Flee"); });
    });
    AddStateMachine(kMind);
  }
  void OnEvent(const Event& /*event*/) override { isAlarmed = true; }
  void OnDestroy() override {
    Write(GetComponent<Machine>().Current() == Mind::Chase ? "destroy in Chase" : "destroy in Flee");
    GetComponent<Machine>().Stop(*this);
  }
  void Write(const std::string& line) { GetStage().GetData<Diary>().text += std::to_string(Id()) + " " + line + "; "; }

  bool raisesAlarm = false;
  bool throws = false;
  bool spawns = false;
  bool isAlarmed = false;
};

class SceneEnd : public testing::Test {
 protected:
  SceneEnd() {
    stage.AddScene("next", [](Stage&) {});
    GameObject& player = stage.AddGameObject();
    player.SetName("Hero");
    stage.SetShared("Player", player);
  }
  std::string Written() { return stage.GetData<Diary>().text; }

  Stage stage;
};

TEST_F(SceneEnd, MachinesExitOnceWhileAllCanBeFoundAndOnDestroyStillReadsTheState) {
  stage.AddGameObject<Guard>().SetEnabled(false);
  stage.AddGameObject<Guard>();
  stage.ChangeScene("next");
  EXPECT_EQ(Written(),
            "2 exit Chase, seeing Hero; 2 exit Found; 3 exit Chase, seeing Hero; 3 exit Found; "
            "2 destroy in Chase; 3 destroy in Chase; ");
}

TEST_F(SceneEnd, AnEventFromAnExitReachesOnlyMachinesThatHaveNotExited) {
  stage.AddGameObject<Guard>();
  stage.AddGameObject<Guard>().raisesAlarm = true;
  stage.AddGameObject<Guard>();
  stage.ChangeScene("next");
  EXPECT_EQ(Written(),
            "2 exit Chase, seeing Hero; 2 exit Found; 3 exit Chase, seeing Hero; 4 exit Chase, seeing Hero; "
            "4 exit Found; 3 exit Found; 4 exit Flee; 2 destroy in Chase; 3 destroy in Chase; 4 destroy in Flee; ");
}

TEST_F(SceneEnd, TheMachineOfAnObjectThatAnExitAddsFindsTheOthersToo) {
  stage.AddGameObject<Guard>().spawns = true;
  stage.ChangeScene("next");
  EXPECT_EQ(Written(),
            "2 exit Chase, seeing Hero; 2 exit Found; 3 exit Chase, seeing Hero; 3 exit Found; "
            "2 destroy in Chase; 3 destroy in Chase; ");
}

TEST_F(SceneEnd, AnExitThatThrowsDoesNotRunAgain) {
  stage.AddGameObject<Guard>().throws = true;
  EXPECT_THROW(stage.ChangeScene("next"), std::runtime_error);
  EXPECT_EQ(stage.ObjectCount(), 0U);
  stage.Step();
  EXPECT_EQ(stage.SceneName(), "next");
  EXPECT_EQ(Written(), "2 exit Chase, seeing Hero; 2 destroy in Chase; ");
}

// Misuses the stage in the place that it is told to.
struct Careless : GameObject {
  struct Helper : Behaviour {
    void OnLateUpdate(float /*dt*/) override { Owner().As<Careless>()->Slip("behaviour"); }
  };

  explicit Careless(std::string where) : place(std::move(where)) {}
  bool Slip(const std::string& here) const { return here == place && GetStage().GetShared("Nobody").IsEnabled(); }

  void OnCreate() override {
    static const StateChart kMind([](ChartBuilder<Careless, Mind>& chart) {
      chart.Add(Mind::Found, "Found").Exit([](Careless& c) { c.Slip("parent's Exit"); });
      chart.Add(Mind::Chase, "Chase")
          .In(Mind::Found)
          .Enter([](Careless& c) { c.Slip("Enter"); })
          .Execute([](Careless& c) { c.Slip("Execute"); })
          .When(
              "never", [](Careless& c) { return c.Slip("guard"); }, Mind::Flee)
          .On<Alarm>(Mind::Flee);
      chart.Add(Mind::Flee, "Flee").Enter([](Careless& c) { c.Send(c.friendly, 1); });
    });
    Slip("OnCreate");
    AddComponent(Collider::Sphere(1).AsTrigger());
    AddComponent(Helper{});
    AddStateMachine(kMind);
  }
  void OnUpdate(float /*dt*/) override { Slip("OnUpdate"); }
  void OnEvent(const Event& event) override { Slip(event.As<int>() != nullptr ? "nested" : "OnEvent"); }
  void OnCollisionEnter(const Contact& /*contact*/) override { Slip("OnCollisionEnter"); }
  void OnKeyPressed(Key /*key*/) override { Slip("OnKeyPressed"); }
  void OnDraw(DrawList& /*list*/) const override { Slip("OnDraw"); }
  void OnDestroy() override { Slip("OnDestroy"); }

  std::string place;
  Handle<> friendly;
};

TEST(MisuseMessages, NameTheObjectTheStateAndTheHook) {
  const auto play = [](const std::string& place) {
    Stage stage;
    auto& careless = stage.AddGameObject<Careless>(place == "nested" ? "" : place);
    careless.friendly = stage.AddGameObject<Careless>("nested" == place ? place : "");
    Input input;
    input.keys.Press(Key::K);
    stage.Step(input);
    DrawList list;
    stage.Draw(list);
    stage.Send(careless, Alarm{});
    careless.Destroy();
    stage.Step();
  };
  const std::string chasing = " of Careless #1, in the state \"Found/Chase\".";
  const std::string ofChase = " of the state \"Found/Chase\" of Careless #1.";
  const std::pair<std::string, std::string> cases[] = {
      {"OnCreate", "OnCreate of Careless #1."},
      {"OnUpdate", "OnUpdate" + chasing},
      {"OnEvent", "OnEvent" + chasing},
      {"OnCollisionEnter", "OnCollisionEnter" + chasing},
      {"OnKeyPressed", "OnKeyPressed" + chasing},
      {"OnDraw", "OnDraw" + chasing},
      {"OnDestroy", "OnDestroy of Careless #1, in the state \"Flee\"."},
      {"behaviour", "OnLateUpdate of the Helper" + chasing},
      {"Enter", "Enter" + ofChase},
      {"Execute", "Execute" + ofChase},
      {"guard", "a guard or timer" + ofChase},
      {"parent's Exit", "Exit of the state \"Found\" of Careless #1."},
      {"nested", "OnEvent of Careless #2, in the state \"Found/Chase\"."}};
  for (const auto& test : cases) EXPECT_MISUSE(play(test.first), ".\nThis happened in " + test.second);
}

TEST(MisuseMessages, NameTheOwnerOfAMachineThatAnotherObjectCalls) {
  struct Caller : GameObject {
    void OnUpdate(float dt) override {
      Get(callee).GetComponent<StateMachine<Careless, Mind>>().Update(Get(callee), dt);
    }
    Handle<Careless> callee;
  };
  Stage stage;
  auto& caller = stage.AddGameObject<Caller>();
  caller.callee = stage.AddGameObject<Careless>("Execute");
  EXPECT_MISUSE(stage.Step(), "in Execute of the state \"Found/Chase\" of Careless #2.");
}

TEST(MisuseMessages, NameTheSceneThatIsBeingBuilt) {
  Stage stage;
  stage.AddScene("yard", [](Stage& built) { static_cast<void>(built.GetShared("Nobody")); });
  EXPECT_MISUSE(stage.ChangeScene("yard"), "This happened in the scene \"yard\".");
}

TEST(MisuseMessages, NameNoHookOutsideOne) {
  Stage stage;
  EXPECT_THROW(stage.AddGameObject<Careless>("OnCreate"), MisuseError);
  try {
    static_cast<void>(stage.GetShared("Nobody"));
    FAIL();
  } catch (const MisuseError& error) {
    EXPECT_TRUE(std::string(error.what()).ends_with("Shared so far: none.")) << error.what();
  }
}

}  // namespace butai::scene_end_test
