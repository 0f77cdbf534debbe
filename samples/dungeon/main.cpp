// A chase through any level that has a Player. docs/levels.md explains it line by line.
#include <butai/butai.hpp>
#include <butai/playtest.hpp>

using namespace butai;

struct Player : GameObject {
  Vec3 start;

  explicit Player(const level::Object& placed) : start(placed.position) {}
  void OnCreate() override {
    SetPosition(start);
    AddComponent(Collider::Sphere(0.25f));
    AddComponent(Model{.color = colors::kBlue, .eyes = true});
    AddComponent(PlayerControl{});
    playtest::Allow(*this, playtest::Fault::Fell);  // PlayerControl brings it back.
    GetStage().SetShared("Player", *this);
  }
};

struct Enemy : GameObject {
  Vec3 start;
  float speed;

  explicit Enemy(const level::Object& placed) : start(placed.position), speed(placed.GetFloat("speed", 3)) {}
  void OnCreate() override {
    SetPosition(start);
    AddComponent(Collider::Sphere(0.3f));
    AddComponent(Model{.color = colors::kRed, .eyes = true});
    AddComponent(Agent{.map = GetStage().GetShared<CellMap>("Map"), .maxSpeed = speed});
  }
  void OnUpdate(float /*dt*/) override { GetComponent<Agent>().Navigate(GetStage().GetShared("Player")); }
};

void AddPlayer(Stage& stage, const level::Object& placed) {
  // From the +Z side, the stage looks as it does in the file.
  stage.AddGameObject<OrbitCamera>(stage.AddGameObject<Player>(placed),
                                   OrbitOptions{.arm = 12, .yaw = kPi, .elevation = Radians(55)});
}

void AddEnemy(Stage& stage, const level::Object& placed) { stage.AddGameObject<Enemy>(placed); }

void BuildDungeon(Stage& stage, const std::string& file, const std::string& encoding) {
  level::Builder()
      .OnSingle("Player", AddPlayer)
      .On("Enemy", AddEnemy)
      .OnBox("Box", {colors::kBrown, Texture::Planks})
      .OnBox("Floor", {colors::kGrass, Texture::Grass})
      .Load(stage, file, {.legend = {{"Mud", 4}}, .encoding = encoding});
}

int main(int argc, char** argv) {
  std::string file = "dungeon.csv";
  const CommandFlag levelFlag{"--level", "FILE", "The level to play",
                              [&](const FlagValue& value) { file = value.Text(); }};
  std::string encoding;
  const CommandFlag encodingFlag{"--encoding", "NAME", "The level's encoding, such as CP932",
                                 [&](const FlagValue& value) { encoding = value.Text(); }};
  return Run(argc, argv,
             {.help = "Space: jump",
              .scenes = {{"main", [&](Stage& stage) { BuildDungeon(stage, file, encoding); }}},
              .flags = {levelFlag, encodingFlag}});
}
