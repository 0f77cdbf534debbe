#include <butai/app.hpp>

#include "horde.hpp"

using namespace butai;

namespace {

nav::Cell ReadCell(const FlagValue& value) {
  const std::vector<int> numbers = value.Ints(2, 0, 8191);
  return {numbers[0], numbers[1]};
}

}  // namespace

int main(int argc, char** argv) {
  std::optional<std::string> file;
  level::ReadOptions reading;
  horde::Options options;
  const Scene scene = [&](Stage& stage) {
    horde::Build(stage, file ? level::Load(stage, *file, reading) : horde::Town(), options);
  };
  using Value = const FlagValue&;
  const std::vector<CommandFlag> flags{
      {"--level", "FILE", "A grid level; a built-in town by default", [&](Value v) { file = v.Text(); }},
      {"--enemies", "N", "How many; 1,000 by default", [&](Value v) { options.enemies = v.Int(0, 1'000'000); }},
      {"--radius", "R", "Of each enemy; 0.4 by default", [&](Value v) { options.radius = v.Float(0.01f, 100); }},
      {"--player", "X,Y", "The player's cell", [&](Value v) { options.playerCell = ReadCell(v); }},
      {"--enemy", "X,Y", "An enemy's cell", [&](Value v) { options.enemyCells.push_back(ReadCell(v)); }, true},
      {"--costs", "", "The cells of a CSV grid are costs", [&](Value) { reading.costs = true; }},
      {"--legend", "LIST", "Costs of grid values: S=2,T=-1",
       [&](Value v) { reading.legend = level::ParseLegend(v.Text()); }},
      {"--layer", "NAME", "The wall layer, in Tiled or LDtk", [&](Value v) { reading.layer = v.Text(); }},
      {"--name", "NAME", "The level, in an LDtk project", [&](Value v) { reading.name = v.Text(); }},
      {"--encoding", "NAME", "The level's encoding, such as CP932", [&](Value v) { reading.encoding = v.Text(); }}};
  return Run(argc, argv, {.help = "Space: jump", .scenes = {{"main", scene}}, .flags = flags});
}
