// The order of a tick, events, presses and scenes.
#include <gtest/gtest.h>

#include <limits>

#include "butai/stage.hpp"
#include "physics_scenes.hpp"
#include "support/misuse.hpp"

namespace butai::tick_test {

using test::StepFor;

struct Note {
  char letter = 0;
};

// Writes its name and each hook that runs.
template <class Base>
struct Diarist : Base {
  Diarist(std::string* diary, std::string writer) : log(diary), name(std::move(writer)) {}
  void Write(const std::string& hook) { *log += name + "." + hook + " "; }
  void OnCreate() override { Write("create"); }
  void OnButtonPressed(Button /*button*/) override { Write("button"); }
  void OnKeyPressed(Key /*key*/) override { Write("key"); }
  void OnEvent(const Event& /*event*/) override { Write("event"); }
  void OnUpdate(float /*dt*/) override { Write("update"); }
  void OnCollisionEnter(const Contact& /*contact*/) override { Write("enter"); }
  void OnCollisionExit(const Contact& /*contact*/) override { Write("exit"); }
  void OnLateUpdate(float /*dt*/) override { Write("late"); }
  void OnDestroy() override { Write("destroy"); }

  std::string* log;
  std::string name;
};

struct Mailbox : GameObject {
  std::string mail;
  std::vector<std::int64_t> ticks;
  Handle<> sender;

  void OnEvent(const Event& event) override {
    const Note* note = event.As<Note>();
    mail += note != nullptr ? note->letter : '?';
    ticks.push_back(GetStage().TickCount());
    sender = event.Sender();
  }
};

TEST(Tick, RunsHooksInTheDocumentedOrder) {
  struct Rig : Diarist<CameraRig> {
    using Diarist::Diarist;
    bool Aim(Camera& /*camera*/) override {
      Write("aim");
      return false;
    }
    void OnLateUpdate(float dt) override {
      Diarist::OnLateUpdate(dt);
      Destroy();
    }
  };
  std::string log;
  Stage stage;
  auto& a = stage.AddGameObject<Diarist<GameObject>>(&log, "a");
  a.AddComponent(Diarist<Behaviour>(&log, "b"));
  auto& c = stage.AddGameObject<Rig>(&log, "c");
  stage.SetCameraRig(c);
  a.AddComponent(Collider::Sphere(1).AsTrigger());
  c.AddComponent(Collider::Sphere(1));
  EXPECT_EQ(std::exchange(log, ""), "a.create b.create c.create c.aim ");
  stage.Post(a, Note{});
  Input input;
  input.buttons.Press(Button::X);
  input.keys.Press(Key::J);
  stage.Step(input);
  EXPECT_EQ(log,
            "a.button b.button c.button a.key b.key c.key a.event b.event a.update b.update c.update "
            "a.enter b.enter c.enter c.aim a.late b.late c.late a.exit b.exit c.exit c.destroy ");
}

TEST(Tick, BodiesMoveBetweenUpdateAndLateUpdate) {
  struct Witness : GameObject {
    float early = -1;
    float late = -1;
    float step = 0;
    void OnUpdate(float dt) override {
      early = Position().x;
      step = dt;
    }
    void OnLateUpdate(float /*dt*/) override { late = Position().x; }
  };
  Stage stage({.ticksPerSecond = 50});
  auto& witness = stage.AddGameObject<Witness>();
  witness.AddComponent(Body{.velocity = {50, 0, 0}});
  stage.Step();
  EXPECT_EQ(witness.early, 0);
  EXPECT_FLOAT_EQ(witness.late, 1);
  EXPECT_FLOAT_EQ(witness.step, 0.02f);
  EXPECT_DOUBLE_EQ(stage.Time(), 0.02);
}

TEST(Tick, ANewObjectFirstUpdatesInTheNextTick) {
  struct Spawner : GameObject {
    explicit Spawner(std::string* diary) : log(diary) {}
    void OnUpdate(float /*dt*/) override {
      if (GetStage().TickCount() == 1) GetStage().AddGameObject<Diarist<GameObject>>(log, "new");
    }
    std::string* log;
  };
  std::string log;
  Stage stage;
  stage.AddGameObject<Spawner>(&log);
  stage.Step();
  EXPECT_EQ(log, "new.create ");
  stage.Step();
  EXPECT_EQ(log, "new.create new.update new.late ");
}

TEST(Tick, EachPressIsAnnouncedOnceEvenAQuickTap) {
  struct Pad : GameObject {
    std::vector<Button> buttons;
    std::vector<Key> keys;
    void OnButtonPressed(Button button) override { buttons.push_back(button); }
    void OnKeyPressed(Key key) override { keys.push_back(key); }
  };
  Stage stage;
  auto& pad = stage.AddGameObject<Pad>();
  auto& asleep = stage.AddGameObject<Pad>();
  asleep.SetEnabled(false);
  Input input;
  input.buttons.Press(Button::Start);
  input.buttons.Press(Button::A);
  input.buttons.Release(Button::A);
  input.keys.Press(Key::RightAlt);
  stage.Step(input);
  input.NextTick();
  stage.Step(input);
  EXPECT_EQ(pad.buttons, (std::vector{Button::A, Button::Start}));
  EXPECT_EQ(pad.keys, std::vector{Key::RightAlt});
  EXPECT_TRUE(pad.GetInput().buttons.IsHeld(Button::Start));
  EXPECT_TRUE(asleep.buttons.empty() && asleep.keys.empty());
}

TEST(Tick, CanNotBeSteppedOrSavedFromAHook) {
  struct Meddler : Behaviour {
    void OnCreate() override {
      Snapshot snapshot;
      EXPECT_MISUSE(GetStage().Step(), "Only the game's loop");
      EXPECT_MISUSE(GetStage().TakeSnapshot(snapshot), "between ticks");
    }
  };
  Stage stage;
  stage.AddGameObject().AddComponent(Meddler{});
  EXPECT_EQ(stage.TickCount(), 0);
}

TEST(Events, SentNowCarryTheirTypeAndSender) {
  Stage stage;
  auto& box = stage.AddGameObject<Mailbox>();
  auto& writer = stage.AddGameObject();
  stage.Send(box, 42);
  EXPECT_TRUE(box.sender.IsNull());
  writer.Send(box, Note{'a'});
  EXPECT_EQ(box.sender, Handle<>(writer));
  box.SetEnabled(false);
  writer.Send(box, Note{'x'});
  box.SetEnabled(true);
  writer.Send({}, Note{'x'});
  box.Destroy();
  writer.Send(box, Note{'x'});
  EXPECT_EQ(box.mail, "?a");
}

TEST(Events, PostedArriveOnTheNearestTickInTheOrderOfPosting) {
  Stage stage;
  auto& box = stage.AddGameObject<Mailbox>();
  StepFor(stage, 100);
  stage.Post(box, Note{'z'}, 1);
  stage.Post(box, Note{'y'}, 2.6f / 60);
  stage.Post(box, Note{'x'}, 2.4f / 60);
  for (const char letter : std::string("abcdefg")) stage.Post(box, Note{letter}, letter == 'c' ? 0.02f : 0);
  StepFor(stage, 70);
  EXPECT_EQ(box.mail, "abcdefgxyz");
  EXPECT_EQ(box.ticks, (std::vector<std::int64_t>{101, 101, 101, 101, 101, 101, 101, 102, 103, 160}));
  EXPECT_MISUSE(stage.Post(box, Note{}, -1), "delay of Note");
  EXPECT_MISUSE(stage.Post(box, Note{}, std::numeric_limits<float>::quiet_NaN()), "delay of Note");
}

TEST(Events, PostedOutliveTheirSenderButNotTheirTarget) {
  Stage stage;
  auto& box = stage.AddGameObject<Mailbox>();
  auto& doomed = stage.AddGameObject<Mailbox>();
  doomed.Post(box, Note{'a'}, 0.1f);
  box.Post(doomed, Note{'x'}, 0.1f);
  doomed.Destroy();
  stage.Step();
  const auto& heir = stage.AddGameObject<Mailbox>();
  StepFor(stage, 10);
  EXPECT_EQ(box.mail, "a");
  EXPECT_EQ(heir.mail, "");
}

TEST(Events, AnEndlessChainIsNamedIfSentAndPacedIfPosted) {
  struct Echo : GameObject {
    int heard = 0;
    void OnEvent(const Event& event) override {
      ++heard;
      if (event.As<Note>() != nullptr) Send(*this, Note{});
      if (event.As<int>() != nullptr) Post(*this, 1);
    }
  };
  Stage stage;
  auto& echo = stage.AddGameObject<Echo>();
  EXPECT_MISUSE(stage.Send(echo, Note{}), "Handlers of Note keep sending events, now to Echo #1");
  echo.heard = 0;
  stage.Post(echo, 1);
  StepFor(stage, 5);
  EXPECT_EQ(echo.heard, 5);
}

enum class Mood { Asleep, Awake };

const StateChart kSleeper([](ChartBuilder<Mailbox, Mood>& chart) {
  chart.Add(Mood::Asleep, "Asleep").On<Note>(Mood::Awake);
  chart.Add(Mood::Awake, "Awake").After(0.5f, Mood::Asleep);
});

TEST(Events, ReachStateMachines) {
  Stage stage;
  auto& box = stage.AddGameObject<Mailbox>();
  EXPECT_MISUSE((box.GetComponent<StateMachine<Mailbox, Mood>>()), "Call AddStateMachine");
  box.AddStateMachine(kSleeper);
  stage.Send(box, 42);
  EXPECT_EQ(box.StatePath(), "Asleep");
  stage.Send(box, Note{});
  EXPECT_EQ((box.GetComponent<StateMachine<Mailbox, Mood>>().Current()), Mood::Awake);
  stage.Post(box, Note{}, 1);
  StepFor(stage, 59);
  EXPECT_EQ(box.StatePath(), "Asleep");
  stage.Step();
  EXPECT_EQ(box.StatePath(), "Awake");
}

TEST(Switches, HoldAStateMachineWhereItIs) {
  Stage stage;
  auto& box = stage.AddGameObject<Mailbox>();
  box.AddStateMachine(kSleeper);
  box.SetStateMachineEnabled(kSleeper, false);
  stage.Send(box, Note{});
  EXPECT_EQ(box.StatePath(), "Asleep");
  box.SetStateMachineEnabled(kSleeper, true);
  stage.Send(box, Note{});
  box.SetStateMachineEnabled(kSleeper, false);
  StepFor(stage, 60);
  box.SetStateMachineEnabled(kSleeper, true);
  StepFor(stage, 29);
  EXPECT_EQ(box.StatePath(), "Awake");
  stage.Step();
  EXPECT_EQ(box.StatePath(), "Asleep");
}

TEST(Events, NeverReachAMachineThatWasRefused) {
  Stage stage;
  auto& stranger = stage.AddGameObject();
  EXPECT_MISUSE(stranger.AddStateMachine(kSleeper), "This chart is for a Mailbox");
  EXPECT_EQ((stranger.FindComponent<StateMachine<Mailbox, Mood>>()), nullptr);
}

TEST(Scenes, ChangeAtTheEndOfTheTickAndLeaveNothingBehind) {
  struct Door : GameObject {
    void OnUpdate(float /*dt*/) override { GetStage().ChangeScene("cellar"); }
    void OnDestroy() override { GetStage().AddGameObject().AddTag("Old"); }
  };
  std::string log;
  Stage stage;
  stage.AddScene("hall", [&](Stage& hall) {
    hall.SetShared("Door", hall.AddGameObject<Door>());
    hall.AddGameObject<Diarist<GameObject>>(&log, "old").AddTag("Old");
    hall.GetCamera().fieldOfView = 1;
  });
  stage.AddScene("cellar", [&](Stage& cellar) { cellar.AddGameObject<Diarist<GameObject>>(&log, "new"); });
  EXPECT_EQ(stage.SceneName(), "");
  stage.ChangeScene("hall");
  EXPECT_EQ(stage.SceneName(), "hall");
  const Handle<> door = stage.GetShared("Door");
  stage.Post(door, Note{}, 0.1f);
  stage.Step();
  EXPECT_EQ(log, "old.create old.update old.late old.destroy new.create ");
  EXPECT_EQ(stage.SceneName(), "cellar");
  EXPECT_EQ(stage.ObjectCount(), 1U);
  EXPECT_EQ(stage.Find(door), nullptr);
  EXPECT_TRUE(stage.Group("Old").empty());
  EXPECT_MISUSE(stage.GetShared("Door"), "Shared so far: none");
  EXPECT_EQ(stage.GetCamera().fieldOfView, Camera{}.fieldOfView);
  StepFor(stage, 10);
  EXPECT_EQ(log.find("event"), std::string::npos);
}

TEST(Scenes, MistakesAndEndlessLoopsAreNamed) {
  struct Phoenix : GameObject {
    void OnDestroy() override { GetStage().AddGameObject<Phoenix>(); }
  };
  Stage stage;
  stage.AddScene("loop", [](Stage& self) { self.ChangeScene("loop"); });
  stage.AddScene("nest", [](Stage& self) { self.AddGameObject<Phoenix>(); });
  EXPECT_MISUSE(stage.ChangeScene("Nest"), "The scenes are: \"loop\", \"nest\"");
  EXPECT_MISUSE(stage.AddScene("nest", [](Stage&) {}), "a name that no other scene has");
  EXPECT_MISUSE(stage.ChangeScene("loop"), "Scenes keep changing");
  stage.ChangeScene("nest");
  EXPECT_MISUSE(stage.ChangeScene("nest"), "such as Phoenix");
  stage.Step();
  EXPECT_EQ(stage.ObjectCount(), 1U);
}

}  // namespace butai::tick_test
