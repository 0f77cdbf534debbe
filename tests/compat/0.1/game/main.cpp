// butai::app: a game with flags, scenes, a level and a save. commands.cmake plays it.
#include <butai/butai.hpp>

using namespace butai;

namespace {

struct Settings {
  std::string level = "keep-objects.csv";
  int prize = 1;
  float speed = 2;
  std::vector<int> start{0, 0};
};

// What it counts depends on the input alone, so it is the same in every release.
struct Collector : GameObject {
  int prize;
  int presses = 0;
  std::string note;

  Collector(int value, std::string text) : prize(value), note(std::move(text)) {}
  void OnButtonPressed(Button button) override {
    if (button == Button::X) GetStage().ChangeScene("end");
    if (button != Button::B) return;
    SaveData save(*this);
    save.Set("coins", save.GetInt("coins") + prize);
  }
  void OnUpdate(float /*dt*/) override {
    const Input& input = GetInput();
    presses += static_cast<int>(input.keys.WasPressed(Key::E)) +
               static_cast<int>(input.mouse.WasReleased(MouseButton::Left)) +
               static_cast<int>(input.OfPlayer(1).buttons.WasPressed(Button::Y)) +
               static_cast<int>(input.wheel * input.pointer.x);
  }
  void Describe(Fields& fields) const override {
    fields.Add("presses", presses);
    fields.Add("note", note);
  }
};

void BuildField(Stage& stage, const Settings& settings) {
  AddFloor(stage, {50, 50});
  const std::string note = level::Load(stage, settings.level).objects.at(0).GetText("note");
  auto& player = stage.AddGameObject<Collector>(settings.prize, note);
  player.SetPosition(Vec3(settings.start[0], 0.5f, settings.start[1]));
  player.AddComponent(Collider::Sphere(0.5f));
  player.AddComponent(PlayerControl({.speed = settings.speed}));
}

void Migrate(SaveData& save, int /*fromVersion*/) { save.Set("migrated", true); }

}  // namespace

int main(int argc, char** argv) {
  Settings settings;
  if (argc == 1) return Run(argc, argv, [&](Stage& stage) { BuildField(stage, settings); });
  using Value = const FlagValue&;
  const CommandFlag prize{.name = "--prize",
                          .valueName = "N",
                          .help = "",
                          .take = [&](Value v) { settings.prize = v.Int(1, 9); },
                          .repeats = true};
  return Run(
      argc, argv,
      RunOptions{.title = "Compat",
                 .help = "",
                 .scenes = {NamedScene{.name = "field", .build = [&](Stage& stage) { BuildField(stage, settings); }},
                            {"end", [](Stage& /*stage*/) {}}},
                 .flags = {prize,
                           {"--level", "FILE", "", [&](Value v) { settings.level = v.Text(); }},
                           {"--speed", "V", "", [&](Value v) { settings.speed = v.Float(0, 9); }},
                           {"--start", "X,Z", "", [&](Value v) { settings.start = v.Ints(2, -9, 9); }},
                           {"--never", "", "", [](Value v) { v.Refuse("left out"); }}},
                 .ticksPerSecond = 60,
                 .save = SaveOptions{.name = "Butai compat", .version = 2, .migrate = Migrate},
                 .showHelp = true,
                 .fullScreen = false});
}
