#include "horde.hpp"

using namespace butai;

namespace horde {
namespace {

constexpr Layers kEnemyLayer = 1 << 1;

struct Player : GameObject {
  Vec3 start;

  explicit Player(Vec3 floor) : start(floor + kUp * 0.25f) {}
  void OnCreate() override {
    SetPosition(start);
    AddComponent(Collider::Sphere(0.25f));
    AddComponent(Body{.mass = kInfiniteMass});
    AddComponent(Model{.color = colors::kBlue, .eyes = true, .glow = 0.3f});
    AddComponent(PlayerControl({.debugText = true}));
    GetStage().SetShared("Player", *this);
  }
  void OnDraw(DrawList& list) const override {
    list.AddLabel(DrawnTransform().position + kUp * 1.5f, "▼", {.color = colors::kCyan});
  }
};

enum class Mind { Wait, Chase };

struct Enemy : GameObject {
  Handle<CellMap> map;
  Handle<Player> player;
  Vec3 start;
  float radius;

  Enemy(Handle<CellMap> ground, Vec3 floor, float size) : map(ground), start(floor + kUp * size), radius(size) {}
  void OnCreate() override;
  [[nodiscard]] bool PlayerInMap() const { return Get(map).Contains(Get(player).Position()); }
};

const StateChart kMind([](ChartBuilder<Enemy, Mind>& chart) {
  chart.Add(Mind::Wait, "Wait").When("player came in", &Enemy::PlayerInMap, Mind::Chase);
  chart.Add(Mind::Chase, "Chase").Unless("player left", &Enemy::PlayerInMap, Mind::Wait).Execute([](Enemy& enemy) {
    enemy.GetComponent<Agent>().Navigate(enemy.player);
  });
});

void Enemy::OnCreate() {
  SetPosition(start);
  AddComponent(Collider::Sphere(radius)).layer = kEnemyLayer;
  AddComponent(Agent{.map = map});
  AddComponent(Model{.color = Lerp(colors::kRed, colors::kOrange, GetRandom().Float(0, 0.5f)), .eyes = true});
  player = GetStage().GetShared<Player>("Player");
  AddStateMachine(kMind);
}

// Invisible, and for enemies only, so that none is pushed off a map with open edges.
void AddFence(Stage& stage, const CellMap& map, float height) {
  const Vec3 size(map.Width(), height, map.Height());
  for (const Vec3 outward : {Vec3(1, 0, 0), Vec3(-1, 0, 0), Vec3(0, 0, 1), Vec3(0, 0, -1)}) {
    GameObject& fence = stage.AddGameObject();
    fence.SetName("Fence");
    fence.SetPosition(map.Origin() + size / 2.0f + outward * size);
    fence.AddComponent(
        Collider{.kind = collision::ShapeKind::Box, .size = size, .layer = 1 << 2, .meets = kEnemyLayer});
  }
}

}  // namespace

void Build(Stage& stage, level::Level level, const Options& options) {
  if (!level.grid) throw InputError({level.file}, "horde needs a grid of walls, and this level has none");
  level.objects.clear();
  level.grid->origin = {};
  const float wallHeight = 2 * options.radius + 1.2f;
  CellMap& map = level::Builder({.wallHeight = wallHeight, .floor = {colors::kSand, Texture::Tiles}})
                     .Build(stage, std::move(level));
  AddFence(stage, map, wallHeight);

  const Spots spots = ChooseSpots(map, options, stage.GetRandom());
  const Player& player = stage.AddGameObject<Player>(spots.player);
  for (const Vec3 spot : spots.enemies) stage.AddGameObject<Enemy>(map, spot, options.radius);

  // From the +Z side, the map looks as it does in its file. It is above the walls, so it need not avoid them.
  const float farthest = std::max(60.0f, 1.5f * static_cast<float>(std::max(map.Width(), map.Height())));
  stage.AddGameObject<OrbitCamera>(
      player, OrbitOptions{.arm = 45, .maxArm = farthest, .yaw = kPi, .elevation = Radians(55), .walls = 0});
}

}  // namespace horde
