#include "command_line.hpp"

#include <algorithm>
#include <charconv>
#include <limits>
#include <thread>

#include "butai/core/input_error.hpp"
#include "platform/files.hpp"
#include "text/strings.hpp"

namespace butai::app {
namespace {

constexpr int kMostTicks = std::numeric_limits<int>::max();

std::uint64_t ParseSeed(const FlagValue& value) {
  const std::string digits = text::ToHalfWidth(value.Text());
  std::uint64_t seed = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), seed);
  if (error != std::errc{} || end != digits.data() + digits.size()) value.Refuse("a whole number from 0 to 2^64 - 1");
  return seed;
}

using Given = const FlagValue&;

auto KeepIn(std::string& text) {
  return [&text](Given value) { text = value.Text(); };
}

// Scripts depend on these, so no game may take their names.
std::vector<CommandFlag> FixedFlags(Settings& to, const RunOptions& game) {
  std::string scenes;
  for (const NamedScene& scene : game.scenes) scenes += (scenes.empty() ? "" : ", ") + scene.name;
  return {
      {"--headless", "", "Run at full speed with no window or sound", [&](Given) { to.headless = true; }},
      {"--ticks", "N", "Stop after N ticks", [&](Given value) { to.ticks = value.Int(0, kMostTicks); }},
      {"--seed", "S", "Seed all random numbers (default: 1)", [&](Given value) { to.setup.seed = ParseSeed(value); }},
      {"--threads", "T", "Threads for the engine's passes (default: one a core)",
       [&](Given value) { to.threads = value.Int(1, 256); }},
      {"--scene", "NAME", "The scene to start in: " + scenes, KeepIn(to.setup.scene)},
      {"--input", "FILE", "Play an input script", KeepIn(to.input)},
      {"--trace", "FILE", "Write the state as JSON Lines", KeepIn(to.trace)},
      {"--trace-every", "N", "Trace only every N-th tick, and the last",
       [&](Given value) { to.traceEvery = value.Int(1, kMostTicks); }},
      {"--screenshot", "FILE.png", "Draw the last tick", KeepIn(to.screenshot)},
      {"--record", "FILE", "Write a replay", KeepIn(to.record)},
      {"--replay", "FILE", "Play a replay, and check that it comes out the same", KeepIn(to.replay)},
      {"--check-snapshots", "", "Check every tick that a snapshot holds the whole game",
       [&](Given) { to.checkSnapshots = true; }},
  };
}

// A game's own flag takes the place of one of these, so that adding one here breaks no game.
std::vector<CommandFlag> OverridableFlags(Settings& to) {
  return {
      {"--history", "MB", "Memory for rewinding in a window, or for a playtest's snapshots (default: 256)",
       [&](Given value) { to.historyMegabytes = value.Int(0, 1 << 20); }},
      {"--save", "FILE", "Keep the save in this file, and not in the user's data folder", KeepIn(to.save)},
      {"--no-save", "", "Start with no save, and save nothing", [&](Given) { to.noSave = true; }},
      {"--tuning", "FILE.toml", "The file of tuned values (default: the asset tuning.toml)", KeepIn(to.tuning)},
      {"--record-sound", "FILE.wav", "Write what a headless run would sound like", KeepIn(to.recordSound)},
      {"--playtest", "", "Have a bot play for --ticks N, and write a replay of each fault that it finds",
       [&](Given) { to.playtest = true; }},
      {"--findings", "DIR", "The folder for a playtest's report and replays (default: findings)", KeepIn(to.findings)},
      {"--hang-seconds", "S", "In a playtest, a tick that takes longer is a hang (default: 5)",
       [&](Given value) { to.hangSeconds = value.Float(0.1f, 1e6f); }},
      {"--mute", "", "Play no sound", [&](Given) { to.mute = true; }},
      {"--full-screen", "", "Start in full screen", [&](Given) { to.fullScreen = true; }},
      {"--window", "W,H", "Start in a window of this size (default: 1280,720)",
       [&](Given value) {
         const std::vector<int> size = value.Ints(2, 160, 16384);
         to.width = size[0];
         to.height = size[1];
         to.fullScreen = to.fullScreen.value_or(false);
       }},
  };
}

std::vector<CommandFlag> CommonFlags(Settings& to, const RunOptions& game) {
  std::vector<CommandFlag> flags = FixedFlags(to, game);
  for (CommandFlag& flag : OverridableFlags(to)) {
    const auto isSame = [&](const CommandFlag& own) { return own.name == flag.name; };
    if (std::none_of(game.flags.begin(), game.flags.end(), isSame)) flags.push_back(std::move(flag));
  }
  return flags;
}

// A typing mistake must not overwrite a script or a replay. Devices such as /dev/null may be shared.
void RefuseSharedFiles(const Settings& settings) {
  const std::pair<std::string, std::string> files[] = {
      {"--input", settings.input},   {"--replay", settings.replay},           {"--record", settings.record},
      {"--trace", settings.trace},   {"--screenshot", settings.screenshot},   {"--save", settings.save},
      {"--tuning", settings.tuning}, {"--record-sound", settings.recordSound}};
  std::vector<std::pair<std::string, std::filesystem::path>> seen;
  for (const auto& [flag, name] : files) {
    std::error_code error;
    if (name.empty() || std::filesystem::is_other(platform::ToPath(name), error)) continue;
    const auto path =
        std::filesystem::weakly_canonical(std::filesystem::absolute(platform::ToPath(name), error), error);
    if (error) continue;
    for (const auto& [otherFlag, otherPath] : seen) {
      if (otherPath == path)
        throw InputError({name}, std::string(otherFlag).append(" and ") + flag + " name the same file");
    }
    seen.emplace_back(flag, path);
  }
}

void RefusePlaytestConflicts(const Settings& settings, const std::vector<GivenFlag>& given) {
  if (settings.playtest && settings.replay.empty() && settings.ticks.value_or(0) == 0)
    throw InputError({}, "--playtest needs --ticks N, of 1 or more, to know when to stop; try 400000");
  if (settings.findings.empty()) throw InputError({}, "--findings needs the name of a folder");
  for (const GivenFlag& flag : given) {
    if (std::ranges::count(settings.setup.flags, flag) > 0) continue;
    const auto isAnyOf = [&](std::initializer_list<std::string_view> names) {
      return std::ranges::count(names, flag.name) > 0;
    };
    if (!settings.playtest && isAnyOf({"--findings", "--hang-seconds"}))
      throw InputError({}, flag.name + " needs --playtest");
    if (flag.name == "--findings" && !settings.replay.empty())
      throw InputError({}, "--findings can't go with --replay, which writes no file");
    if (settings.playtest &&
        isAnyOf({"--input", "--trace", "--screenshot", "--record", "--record-sound", "--check-snapshots"}))
      throw InputError({}, flag.name + " can't go with --playtest; use it with the replay of a finding");
  }
}

void RefuseConflicts(const Settings& settings, const std::vector<GivenFlag>& given) {
  RefusePlaytestConflicts(settings, given);
  if (settings.headless && !settings.ticks && settings.replay.empty()) {
    throw InputError({}, "--headless needs --ticks N, or a replay, to know when to stop");
  }
  if (!settings.recordSound.empty() && !settings.headless) throw InputError({}, "--record-sound needs --headless");
  if (settings.noSave && !settings.save.empty()) throw InputError({}, "--no-save can't go with --save");
  for (const GivenFlag& flag : given) {
    if (flag.name == "--trace-every" && settings.trace.empty())
      throw InputError({}, "--trace-every needs --trace FILE");
    const bool isInReplays = flag.name == "--seed" || flag.name == "--scene" || flag.name == "--input" ||
                             flag.name == "--save" || (flag.name == "--tuning" && !settings.playtest) ||
                             std::count(settings.setup.flags.begin(), settings.setup.flags.end(), flag) > 0;
    if (isInReplays && !settings.replay.empty()) {
      throw InputError({}, flag.name + " can't go with --replay, which holds its own");
    }
  }
  RefuseSharedFiles(settings);
}

}  // namespace

std::string ProgramName(const std::vector<std::string>& arguments) {
  return arguments.empty() ? "game" : platform::ToUtf8(platform::ToPath(arguments[0]).stem());
}

std::optional<Settings> ReadSettings(std::vector<std::string> arguments, const RunOptions& game) {
  Settings settings;
  settings.setup.program = ProgramName(arguments);
  settings.threads = static_cast<int>(std::clamp(std::thread::hardware_concurrency(), 1U, 256U));
  if (!arguments.empty()) arguments.erase(arguments.begin());
  const std::vector<CommandFlag> common = CommonFlags(settings, game);
  const auto given = SplitArguments(settings.setup.program, std::move(arguments), common, game.flags);
  if (!given) return std::nullopt;
  for (const GivenFlag& flag : *given) {
    const auto known =
        std::find_if(common.begin(), common.end(), [&](const CommandFlag& f) { return f.name == flag.name; });
    if (known != common.end()) {
      known->take({flag.name, flag.value});
    } else {
      settings.setup.flags.push_back(flag);
    }
  }
  RefuseConflicts(settings, *given);
  return settings;
}

}  // namespace butai::app
