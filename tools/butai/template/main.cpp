// Reach the gold before the enemy reaches you. The level is assets/level.csv; save it while playing to see the change.
#include <butai/app.hpp>
#include <butai/level.hpp>
#include <butai/stage.hpp>

using namespace butai;

struct Player : GameObject {
  Vec3 start;

  explicit Player(Vec3 at) : start(at) {}
  void OnCreate() override {
    SetPosition(start);
    AddComponent(Collider::Sphere(0.3f));
    AddComponent(Model{.color = colors::kBlue, .eyes = true});
    AddComponent(PlayerControl({.speed = 5}));
    GetStage().SetShared("Player", *this);
    // From this side, the stage looks as it does in its file.
    GetStage().AddGameObject<OrbitCamera>(*this, OrbitOptions{.arm = 14, .yaw = kPi, .elevation = Radians(70)});
  }
  void OnCollisionEnter(const Contact& contact) override {
    if (contact.other.HasTag("Gold")) GetStage().ChangeScene("won");
  }
};

enum class Mind { Wait, Chase, Catch };

struct Enemy : GameObject {
  Vec3 start;
  Handle<Player> player;

  explicit Enemy(Vec3 at) : start(at) {}
  void OnCreate() override {
    static const StateChart kMind([](ChartBuilder<Enemy, Mind>& chart) {
      chart.Add(Mind::Wait, "Wait").After(1, Mind::Chase);
      chart.Add(Mind::Chase, "Chase")
          .Execute([](Enemy& e) { e.GetComponent<Agent>().Navigate(e.player); })
          .When("in reach", &Enemy::InReach, Mind::Catch);
      chart.Add(Mind::Catch, "Catch").Enter([](Enemy& e) { e.GetStage().ChangeScene("caught"); });
    });

    SetPosition(start);
    AddComponent(Collider::Sphere(0.35f));
    AddComponent(Model{.color = colors::kRed, .eyes = true});
    AddComponent(Agent{.map = GetStage().GetShared<CellMap>("Map"), .maxSpeed = 3, .drawRoute = true});
    player = GetStage().GetShared<Player>("Player");
    AddStateMachine(kMind);
  }
  bool InReach() const { return Distance(Position(), Get(player).Position()) < 0.9f; }
};

struct Ending : GameObject {
  std::string message;

  explicit Ending(std::string text) : message(std::move(text)) {}
  void OnButtonPressed(Button button) override {
    if (button == Button::A) GetStage().ChangeScene("main");
  }
  void OnDraw(DrawList& list) const override {
    list.AddText(message + "\nSpace plays again", {.anchor = Anchor::Center, .size = 48});
  }
};

void AddGold(Stage& stage, const level::Object& placed) {
  GameObject& gold = stage.AddGameObject();
  gold.AddTag("Gold");
  gold.SetPosition(placed.position);
  gold.AddComponent(Collider::Sphere(0.3f).AsTrigger());
  gold.AddComponent(Model{.color = colors::kYellow, .glow = 0.5f});
}

void BuildLevel(Stage& stage) {
  level::Builder()
      .OnSingle("Player", [](Stage& on, const level::Object& placed) { on.AddGameObject<Player>(placed.position); })
      .On("Enemy", [](Stage& on, const level::Object& placed) { on.AddGameObject<Enemy>(placed.position); })
      .On("Gold", AddGold)
      .Load(stage, "level.csv");
}

int main(int argc, char** argv) {
  return Run(argc, argv,
             {.help = "Space: jump",
              .scenes = {{"main", BuildLevel},
                         {"won", [](Stage& stage) { stage.AddGameObject<Ending>("You won!"); }},
                         {"caught", [](Stage& stage) { stage.AddGameObject<Ending>("Caught!"); }}}});
}
