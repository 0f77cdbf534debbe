#include <butai/app.hpp>

#include "horde.hpp"

using namespace butai;

namespace {

// What the flags say. Places are read once the level is, because only then is it known how many numbers they have.
struct Choices {
  std::optional<std::string> file;
  level::ReadOptions reading;
  horde::SurfaceOptions options;
  std::optional<float> dropHeight;
  std::optional<FlagValue> player;
  std::vector<FlagValue> enemies;
  // One of the flags given that mean nothing on a grid.
  std::optional<std::string> meshFlag;
};

nav::Cell ReadCell(const FlagValue& value) {
  const std::vector<int> numbers = value.Ints(2, 0, 8191);
  return {numbers[0], numbers[1]};
}

Vec3 ReadPoint(const FlagValue& value) {
  constexpr float kFarthest = 99'999;
  const std::vector<float> numbers = value.Floats(3, -kFarthest, kFarthest);
  return {numbers[0], numbers[1], numbers[2]};
}

horde::Options OptionsForGrid(const Choices& chosen) {
  if (chosen.meshFlag) throw InputError({}, *chosen.meshFlag + " is for a mesh (.glb, .gltf or .obj), not a grid");
  horde::Options options{.enemies = chosen.options.enemies, .radius = chosen.options.radius};
  if (chosen.player) options.playerCell = ReadCell(*chosen.player);
  for (const FlagValue& enemy : chosen.enemies) options.enemyCells.push_back(ReadCell(enemy));
  return options;
}

horde::SurfaceOptions OptionsForSurface(const Choices& chosen, float usualDropHeight) {
  constexpr int kMaxJumpInCells = 128;  // The limit of a bake.
  horde::SurfaceOptions options = chosen.options;
  if (options.bake.jumpDistance > kMaxJumpInCells * options.bake.cellSize)
    throw InputError({}, "--jump must be at most " + std::to_string(kMaxJumpInCells) + " times --cell");
  options.bake.dropHeight = chosen.dropHeight.value_or(usualDropHeight);
  if (chosen.player) options.playerPoint = ReadPoint(*chosen.player);
  for (const FlagValue& enemy : chosen.enemies) options.enemyPoints.push_back(ReadPoint(enemy));
  return options;
}

std::vector<CommandFlag> FlagsFor(Choices& chosen) {
  using Value = const FlagValue&;
  level::ReadOptions& reading = chosen.reading;
  horde::SurfaceOptions& options = chosen.options;
  const auto forMesh = [&](const std::string& name, const char* valueName, const std::string& help,
                           const std::function<void(Value)>& take) {
    return CommandFlag{name, valueName, "On a mesh, " + help, [&chosen, name, take](Value v) {
                         take(v);
                         chosen.meshFlag = name;
                       }};
  };
  return {
      {"--level", "FILE", "A grid or a mesh; a built-in town by default", [&](Value v) { chosen.file = v.Text(); }},
      {"--enemies", "N", "How many; 1,000 by default", [&](Value v) { options.enemies = v.Int(0, 1'000'000); }},
      {"--radius", "R", "Of each enemy; 0.4 by default", [&](Value v) { options.radius = v.Float(0.01f, 100); }},
      {"--player", "X,Y[,Z]", "The player's cell, or on a mesh its feet", [&](Value v) { chosen.player = v; }},
      {"--enemy", "X,Y[,Z]", "The same for an enemy", [&](Value v) { chosen.enemies.push_back(v); }, true},
      forMesh("--height", "H", "the height of each enemy; 1.8 by default",
              [&](Value v) { options.height = v.Float(0.01f, 200); }),
      forMesh("--step", "H", "the highest step; 0.3 by default",
              [&](Value v) { options.bake.stepHeight = v.Float(0, 10); }),
      forMesh("--slope", "DEGREES", "the steepest slope; 50 by default",
              [&](Value v) { options.bake.maxSlope = Radians(v.Float(0, 80)); }),
      forMesh("--cell", "SIZE", "the size of a cell; 0.25 by default",
              [&](Value v) { options.bake.cellSize = v.Float(0.01f, 10); }),
      forMesh("--drop", "H", "the highest ledge to drop from", [&](Value v) { chosen.dropHeight = v.Float(0, 1000); }),
      forMesh("--jump", "D", "the widest gap to jump over",
              [&](Value v) { options.bake.jumpDistance = v.Float(0, 1000); }),
      forMesh("--jump-height", "H", "the highest ledge to jump onto",
              [&](Value v) { options.bake.jumpHeight = v.Float(0, 100); }),
      forMesh("--scale", "F", "the metres in one unit of the file",
              [&](Value v) { reading.scale = v.Float(1e-6f, 1e6f); }),
      {"--costs", "", "The cells of a CSV grid are costs", [&](Value) { reading.costs = true; }},
      {"--legend", "LIST", "Costs of grid values: S=2,T=-1",
       [&](Value v) { reading.legend = level::ParseLegend(v.Text()); }},
      {"--layer", "NAME", "The wall layer, in Tiled or LDtk", [&](Value v) { reading.layer = v.Text(); }},
      {"--name", "NAME", "The level, in an LDtk project", [&](Value v) { reading.name = v.Text(); }},
      {"--encoding", "NAME", "The level's encoding, such as CP932", [&](Value v) { reading.encoding = v.Text(); }}};
}

}  // namespace

int main(int argc, char** argv) {
  Choices chosen;
  const Scene anyLevel = [&](Stage& stage) {
    level::Level level = chosen.file ? level::Load(stage, *chosen.file, chosen.reading) : horde::Town();
    if (level.mesh) return horde::BuildOnMesh(stage, std::move(level), OptionsForSurface(chosen, 0));
    horde::Build(stage, std::move(level), OptionsForGrid(chosen));
  };
  const Scene bridge = [&](Stage& stage) {
    if (chosen.file) throw InputError({}, "the scene \"bridge\" has a level of its own; leave out --level or --scene");
    horde::BuildBridge(stage, OptionsForSurface(chosen, horde::kBridgeDropHeight));
  };
  return Run(argc, argv,
             {.help = "Space: jump", .scenes = {{"main", anyLevel}, {"bridge", bridge}}, .flags = FlagsFor(chosen)});
}
