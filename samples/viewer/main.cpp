#include <butai/app.hpp>

#include "viewer.hpp"

using namespace butai;

int main(int argc, char** argv) {
  viewer::Options options;
  using Value = const FlagValue&;
  const std::vector<CommandFlag> flags{
      {"--model", "FILE", "A .gltf or .glb file", [&](Value v) { options.file = v.Text(); }},
      {"--clip", "NAME", "The clip to start with", [&](Value v) { options.clip = v.Text(); }},
      {"--hide", "NODE", "Leaves a node out", [&](Value v) { options.hidden = options.hidden.With(v.Text()); }, true},
      {"--joint", "NODE", "Attaches axes to a joint: X red, Y green, Z blue",
       [&](Value v) { options.joint = v.Text(); }},
      {"--list", "", "Prints the names of its clips and nodes", [&](Value) { options.list = true; }}};
  const Scene scene = [&](Stage& stage) { viewer::Build(stage, options); };
  return Run(
      argc, argv,
      {.help = "Space: next clip   Q: the one before   J: hold still", .scenes = {{"main", scene}}, .flags = flags});
}
