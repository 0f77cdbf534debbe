#include "app/session.hpp"

#include <algorithm>

#include "text/strings.hpp"

namespace butai::app {

Session::Session(const RunOptions& game, Settings settings)
    : settings_(std::move(settings)),
      stage_({.seed = settings_.setup.seed, .ticksPerSecond = game.ticksPerSecond, .threads = settings_.threads}) {
  if (!settings_.record.empty() || !settings_.replay.empty() || settings_.checkSnapshots) {
    throw InputError({}, "this build has no replays or snapshot checks");
  }
  for (const GivenFlag& given : settings_.setup.flags) {
    for (const Flag& flag : game.flags) {
      if (flag.name == given.name) flag.take({given.name, given.value});
    }
  }
  if (!settings_.input.empty()) script_.emplace(text::ReadFile(settings_.input), settings_.input);
  if (!settings_.trace.empty()) trace_.emplace(settings_.trace, settings_.traceEvery, !settings_.headless);
  std::vector<std::string> names;
  for (const NamedScene& scene : game.scenes) {
    stage_.AddScene(scene.name, scene.build);
    names.push_back(scene.name);
  }
  const std::string first = settings_.setup.scene.empty() ? names[0] : settings_.setup.scene;
  if (std::count(names.begin(), names.end(), first) == 0) {
    throw InputError({}, "there is no scene " + text::Quote(first) + "; the game has " + text::QuoteList(names));
  }
  stage_.ChangeScene(first);
  if (trace_) trace_->Note(stage_);
}

void Session::Step(const Input& player) {
  stage_.Step(script_ ? script_->At(stage_.Tick() + 1) : player);
  times_.Add(stage_);
  if (trace_) trace_->Note(stage_);
}

bool Session::IsOver() const { return settings_.ticks && stage_.Tick() >= *settings_.ticks; }

int Session::Finish() {
  if (trace_) trace_->Finish(stage_);
  return 0;
}

std::string Session::Summary() const {
  return R"({"ticks":)" + std::to_string(stage_.Tick()) + R"(,"scene":)" + text::JsonString(stage_.SceneName()) +
         R"(,"objects":)" + std::to_string(stage_.ObjectCount()) + R"(,"hash":")" + HashText(stage_.Hash()) + "\"," +
         times_.Json() + "}";
}

}  // namespace butai::app
