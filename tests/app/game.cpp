#include "app/game.hpp"

#include <algorithm>

#include "app/command_line.hpp"
#include "text/strings.hpp"

namespace butai::test {

RunOptions GameTest::Game() {
  struct Choices {
    std::string level;
    std::vector<Vec3> starts;
    float scale = 1;
  };
  const auto chosen = std::make_shared<Choices>();
  const auto build = [chosen, signFile = Path("sign.txt")](Stage& stage) {
    for (const Vec3 start : chosen->starts.empty() ? std::vector{Vec3{}} : chosen->starts) {
      // The walker comes first, so that a bad level leaves half a scene behind.
      auto& walker = stage.AddGameObject<Walker>();
      walker.SetPosition(start);
      walker.signFile = signFile;
      const std::string level = chosen->level.empty() ? "1" : stage.ReadFile(chosen->level).value_or("");
      if (level.size() != 1 || !text::IsDigit(level[0])) throw InputError({chosen->level, 1, 1}, "this is no digit");
      walker.pace = chosen->scale * static_cast<float>(level[0] - '0');
    }
  };
  const auto addStart = [chosen](const FlagValue& value) {
    const std::vector<int> cell = value.Ints(2, -9, 9);
    chosen->starts.emplace_back(cell[0], 0, cell[1]);
  };
  return {
      .scenes = {{"field", build}, {"void", [](Stage&) {}}},
      .flags = {{"--level", "FILE", "The level", [chosen](const FlagValue& value) { chosen->level = value.Text(); }},
                {"--at", "X,Y", "A walker's place", addStart, true},
                {"--scale", "F", "Of the pace", [chosen](const FlagValue& v) { chosen->scale = v.Float(0.1f, 4); }},
                {"--back", "", "Walk backward", [chosen](const FlagValue&) { chosen->scale *= -1; }}}};
}

ToolResult GameTest::RunGame(const RunOptions& game, const std::vector<std::string>& flags, const char* program) {
  std::vector<const char*> argv{program};
  argv.reserve(flags.size() + 1);
  for (const std::string& flag : flags) argv.push_back(flag.c_str());
  testing::internal::CaptureStdout();
  testing::internal::CaptureStderr();
  const int status = butai::Run(static_cast<int>(argv.size()), argv.data(), game);
  return {status, testing::internal::GetCapturedStdout(), testing::internal::GetCapturedStderr()};
}

ToolResult GameTest::Headless(std::vector<std::string> flags) {
  flags.insert(flags.begin(), "--headless");
  return RunGame(Game(), flags);
}

std::unique_ptr<host::Session> GameTest::Open(std::vector<std::string> flags) {
  const RunOptions game = Game();
  flags.insert(flags.begin(), "walk");
  return std::make_unique<host::Session>(game, app::ReadSettings(flags, game).value());
}

void GameTest::SaveLevel(host::Session& session, std::string_view bytes) {
  // Tests save faster than some file systems tell the time.
  const auto path = folder_.Write("level.txt", bytes);
  std::filesystem::last_write_time(path, std::filesystem::last_write_time(path) + std::chrono::minutes(++saves_));
  session.ReloadSavedFiles();
  session.ReloadSavedFiles();
}

std::vector<std::string> GameTest::FileNames() const {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(folder_.Path())) {
    names.push_back(platform::ToUtf8(entry.path().filename()));
  }
  std::sort(names.begin(), names.end());
  return names;
}

}  // namespace butai::test
