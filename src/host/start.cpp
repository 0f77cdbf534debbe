#include "host/start.hpp"

#include <algorithm>

#include "text/assets.hpp"
#include "text/strings.hpp"

namespace butai::host {
namespace {

void ApplyFlags(const RunOptions& game, const std::vector<GivenFlag>& flags) {
  for (const GivenFlag& given : flags) {
    const auto flag = std::ranges::find(game.flags, given.name, &CommandFlag::name);
    if (flag == game.flags.end()) throw InputError({}, "this game has no flag " + text::Quote(given.name));
    flag->take({given.name, given.value});
  }
}

void LoadSave(Stage& stage, const SaveOptions& game, const SaveContents& contents) {
  if (!contents.values) return;
  detail::SetSavedValues(stage, contents.values);
  SaveData save(stage);
  if (contents.version < game.version && game.migrate) game.migrate(save, contents.version);
}

}  // namespace

void PrepareStage(Stage& stage, const RunOptions& game, const Setup& setup, const std::vector<GivenFlag>& typed,
                  const SaveContents& save) {
  std::vector<std::string> values;
  values.reserve(typed.size());
  for (const GivenFlag& flag : typed) values.push_back(flag.value);
  text::SetTypedNames(values);
  ApplyFlags(game, setup.flags);
  std::vector<std::string> names;
  for (const NamedScene& scene : game.scenes) {
    stage.AddScene(scene.name, scene.build);
    names.push_back(scene.name);
  }
  if (std::ranges::count(names, setup.scene) == 0)
    throw InputError({}, "there is no scene " + text::Quote(setup.scene) + "; the game has " + text::QuoteList(names));
  LoadSave(stage, game.save, save);
}

}  // namespace butai::host
