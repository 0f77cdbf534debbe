#include "horde.hpp"

#include <butai/playtest.hpp>

using namespace butai;

namespace horde {
namespace {

constexpr Layers kEnemyLayer = 1 << 1;

// The shape of a character, and what it can climb.
struct Figure {
  Collider collider;
  float stepHeight = Body{}.stepHeight;
  float maxSlope = Body{}.maxSlope;

  [[nodiscard]] Vec3 CenterAbove(Vec3 feet) const { return feet + kUp * (collider.size.y / 2); }
};

struct Player : GameObject {
  Vec3 start;
  Figure figure;

  Player(Vec3 feet, const Figure& shape) : start(shape.CenterAbove(feet)), figure(shape) {}
  void OnCreate() override {
    SetPosition(start);
    AddComponent(figure.collider);
    AddComponent(Body{.mass = kInfiniteMass, .stepHeight = figure.stepHeight, .maxSlope = figure.maxSlope});
    AddComponent(Model{.color = colors::kBlue, .eyes = true, .glow = 0.3f});
    AddComponent(PlayerControl({.debugText = true}));
    playtest::Allow(*this, playtest::Fault::Fell);  // PlayerControl brings it back.
    GetStage().SetShared("Player", *this);
  }
  void OnDraw(DrawList& list) const override {
    list.AddLabel(DrawnTransform().position + kUp * (figure.collider.size.y / 2 + 1.25f), "▼",
                  {.color = colors::kCyan});
  }
};

enum class Mind { Wait, Chase };

struct Enemy : GameObject {
  Handle<CellMap> map;
  Handle<Player> player;

  explicit Enemy(Handle<CellMap> ground) : map(ground) {}
  [[nodiscard]] bool PlayerInMap() const { return Get(map).Contains(Get(player).Position()); }
};

const StateChart kMind([](ChartBuilder<Enemy, Mind>& chart) {
  chart.Add(Mind::Wait, "Wait").When("player came in", &Enemy::PlayerInMap, Mind::Chase);
  chart.Add(Mind::Chase, "Chase").Unless("player left", &Enemy::PlayerInMap, Mind::Wait).Execute([](Enemy& enemy) {
    enemy.GetComponent<Agent>().Navigate(enemy.player);
  });
});

void AddEnemy(Stage& stage, Handle<CellMap> map, Vec3 feet, const Figure& figure) {
  Enemy& enemy = stage.AddGameObject<Enemy>(map);
  enemy.SetPosition(figure.CenterAbove(feet));
  enemy.AddComponent(figure.collider).layer = kEnemyLayer;
  enemy.AddComponent(Agent{.map = map});
  enemy.GetComponent<Body>().stepHeight = figure.stepHeight;
  enemy.GetComponent<Body>().maxSlope = figure.maxSlope;
  enemy.AddComponent(
      Model{.color = Lerp(colors::kRed, colors::kOrange, enemy.GetRandom().Float(0, 0.5f)), .eyes = true});
  enemy.player = stage.GetShared<Player>("Player");
  enemy.AddStateMachine(kMind);
}

// From the +Z side, a map looks as it does in its file. It is above the walls, so it need not avoid them.
OrbitCamera& AddCamera(Stage& stage, const Player& player, const CellMap& map) {
  const float farthest =
      std::max(60.0f, 1.5f * map.CellSize() * static_cast<float>(std::max(map.Width(), map.Height())));
  return stage.AddGameObject<OrbitCamera>(
      player, OrbitOptions{.arm = 45, .maxArm = farthest, .yaw = kPi, .elevation = Radians(55), .walls = 0});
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
  if (!level.grid) throw InputError({level.file}, "horde needs a grid of walls or a mesh, and this level has neither");
  level.objects.clear();
  level.grid->origin = {};
  const float wallHeight = 2 * options.radius + 1.2f;
  CellMap& map = level::Builder({.wallHeight = wallHeight, .floor = {colors::kSand, Texture::Tiles}})
                     .Build(stage, std::move(level));
  AddFence(stage, map, wallHeight);

  const Spots spots = ChooseSpots(map, options, stage.GetRandom());
  const Player& player = stage.AddGameObject<Player>(spots.player, Figure{Collider::Sphere(0.25f)});
  for (const Vec3 spot : spots.enemies) AddEnemy(stage, map, spot, {Collider::Sphere(options.radius)});
  AddCamera(stage, player, map);
}

void BuildOnMesh(Stage& stage, level::Level level, const SurfaceOptions& options) {
  const auto marker = std::ranges::find(level.objects, "Player", &level::Object::kind);
  StartHints hints{.mesh = level.mesh};
  if (marker != level.objects.end()) hints.player = marker->position;
  level.objects.clear();
  CellMap* map = nullptr;
  try {
    map = &level::Builder({.navSurface = options.bake}).Build(stage, std::move(level));
  } catch (const InputError& error) {
    throw InputError(error.Where(),
                     error.Cause() + " (--cell sets the cell size, and --scale the metres in one unit of the file)");
  }
  // A mesh may have roofs, so the camera comes in under them.
  Populate(*map, options, hints).options.walls = kDefaultLayer;
}

OrbitCamera& Populate(CellMap& map, const SurfaceOptions& options, const StartHints& hints) {
  Stage& stage = map.GetStage();
  const nav::Surface& surface = map.FindNavSurface()->GetSurface();
  const Spots spots = ChooseSpots(surface, options, hints, stage.GetRandom());
  // The player has the same figure, so that it can go wherever the enemies can.
  const Figure figure{Collider::Capsule(options.radius, options.Profile().height), options.bake.stepHeight,
                      options.bake.maxSlope};
  Player& player = stage.AddGameObject<Player>(spots.player, figure);
  player.GetComponent<PlayerControl>().options.fallLimit += surface.Bounds().low.y;
  for (const Vec3 spot : spots.enemies) AddEnemy(stage, map, spot, figure);
  return AddCamera(stage, player, map);
}

}  // namespace horde
