// The least game that exercises the window and the inspector. It prints a line a tick: tick, x, z, taps, state,
// the pointer and the number of Enters. With any argument it has a pause of its own.
#include <cstdio>

#include "butai/fsm.hpp"
#include "butai/stage.hpp"
#include "support/rewinding_game.hpp"
#include "window/game_window.hpp"
#ifdef BUTAI_INSPECTOR
#include "inspector/inspector.hpp"
#endif

namespace {

using namespace butai;

struct Player : GameObject {
  void OnCreate() override { AddComponent(Model{.color = colors::kBlue, .size = Vec3(0.5f)}); }
  void OnUpdate(float dt) override { SetPosition(Position() + GetStage().CameraRelative(GetInput().move) * (3 * dt)); }
  void OnButtonPressed(Button button) override { taps += button == Button::A; }
  void OnKeyPressed(Key key) override { enters += key == Key::Enter; }

  int taps = 0;
  int enters = 0;
};

struct OwnPause : GameObject {
  void OnCreate() override { SetUpdatesWhilePaused(true); }
  void OnButtonPressed(Button button) override {
    if (button == Button::Start) GetStage().SetPaused(!GetStage().IsPaused());
  }
};

enum class Mind { Patrol, Wait, Look, Alert };

struct Enemy : GameObject {
  void OnCreate() override {
    AddComponent(Collider::Sphere(0.5f));
    AddComponent(Model{.color = colors::kRed});
    SetPosition({0, 0.5f, 4});
    AddStateMachine(StateChart([](ChartBuilder<Enemy, Mind>& chart) {
      chart.Add(Mind::Patrol, "Patrol").When("player came in", &Enemy::PlayerIsNear, Mind::Alert);
      chart.Add(Mind::Wait, "Wait").In(Mind::Patrol).After(0.5f, Mind::Look);
      chart.Add(Mind::Look, "Look").In(Mind::Patrol).After(0.25f, Mind::Wait);
      chart.Add(Mind::Alert, "Alert").Unless("player left", &Enemy::PlayerIsNear, Mind::Patrol);
    }));
  }
  [[nodiscard]] bool PlayerIsNear() const { return GetStage().GetShared("Player").Position().z > 1; }
  void Describe(Fields& fields) const override { fields.Add("名前 ## %s", "%n敵"); }
};

struct PrintingGame : test::RewindingGame {
  void Step(const Input& input) override {
    RewindingGame::Step(input);
    const Player& player = stage.GetShared<Player>("Player");
    const std::string state(stage.IsPaused() ? "Paused" : stage.GetShared("Enemy").StatePath());
    std::printf("%d %f %f %d %s %f %f %d\n", static_cast<int>(stage.TickCount()), player.Position().x,
                player.Position().z, player.taps, state.c_str(), input.pointer.x, input.pointer.y, player.enters);
    std::fflush(stdout);
  }
};

}  // namespace

int main(int argc, char** /*argv*/) {
  PrintingGame game;
  AddFloor(game.stage, {30, 30});
  game.stage.SetShared("Player", game.stage.AddGameObject<Player>());
  game.stage.SetShared("Enemy", game.stage.AddGameObject<Enemy>());
  if (argc > 1) game.stage.AddGameObject<OwnPause>();
  game.stage.GetCamera() = {{0, 4, -4}, {0, 0.5f, 4}};
  try {
    window::WindowOptions options{.title = "Test game", .help = "Space: tap"};
#ifdef BUTAI_INSPECTOR
    options.makeDebugUi = inspector::MakeInspector;
#endif
    platform::LogListener log;
    host::Host host(game);
    window::GameWindow window(host, log, options);
    while (window.Frame()) {
    }
  } catch (const window::WindowError& error) {
    std::puts(error.what());
    return 2;
  }
}
