#include "parsers.hpp"

#include <algorithm>
#include <string>

#include "butai/level/read.hpp"
#include "host/replay.hpp"
#include "host/replay_format.hpp"
#include "host/save_format.hpp"
#include "host/script.hpp"
#include "host/tuning_format.hpp"
#include "meshes.hpp"
#include "require.hpp"
#include "scenario.hpp"
#include "text/utf8.hpp"

namespace butai::fuzz {
namespace {

// One line of UTF-8, with no control characters.
bool IsPrintable(std::string_view message) {
  while (!message.empty()) {
    const text::CodePoint point = text::FirstCodePoint(message);
    if (point.size == 0 || point.value < ' ') return false;
    message.remove_prefix(point.size);
  }
  return true;
}

level::FileSource FilesIn(std::string_view bytes, const std::string& mainFile) {
  return [=](const std::string& path) -> std::optional<std::string> {
    const std::size_t split = bytes.find('\f');
    if (path == mainFile) return std::string(bytes.substr(0, split));
    if (split == std::string_view::npos) return std::nullopt;
    return std::string(bytes.substr(split + 1));
  };
}

void CheckLevel(const level::Level& level) {
  if (const auto& grid = level.grid) {
    Require(grid->width >= 1 && grid->width <= 8192 && grid->height >= 1 && grid->height <= 8192, "a grid's size");
    Require(grid->cells.size() == static_cast<std::size_t>(grid->width) * grid->height, "a value for each cell");
    Require(*std::max_element(grid->cells.begin(), grid->cells.end()) < grid->values.size(), "cells that name values");
    Require(IsFinite(grid->origin), "a finite origin");
    for (const level::GridValue& value : grid->values)
      Require(value.cost == level::kWall || (value.cost >= 1 && value.cost <= 255), "a valid cost");
  }
  for (const level::Object& object : level.objects) {
    Require(IsFinite(object.size) && IsFinite(object.degrees) && IsFinite(object.position), "finite objects");
    Require(!object.kind.empty(), "a kind for each object");
    Require(object.where.line > 0 && object.where.column > 0, "a place for each object");
  }
  for (const level::Warning& warning : level.warnings) Require(IsPrintable(warning.text), "a printable warning");
}

void FeedLevel(const std::string& file, std::string_view bytes) {
  level::ReadOptions options;
  options.costs = bytes.size() % 8 == 0;
  if (bytes.size() % 8 == 1) options.legend = level::ParseLegend("x=2,-1=1,Mud=3");
  CheckLevel(level::Read(file, options, FilesIn(bytes, file)));
}

void FeedScenario(std::string_view bytes) {
  const tool::Scenario scenario = tool::ReadScenario("a.scen", FilesIn(bytes, "a.scen"));
  const auto inside = [&](int x, int y) { return x >= 0 && y >= 0 && x < scenario.width && y < scenario.height; };
  for (const tool::ScenarioQuery& query : scenario.queries) {
    Require(inside(query.from.x, query.from.y) && inside(query.to.x, query.to.y), "queries within the map");
  }
  for (const tool::ScenarioEdit& edit : scenario.edits) {
    const auto& [x, y, width, height] = edit.area;
    Require(inside(x, y) && inside(x + width - 1, y + height - 1), "edits within the map");
    Require(scenario.patches.at(edit.patch).costs.size() == static_cast<std::size_t>(width) * height, "whole patches");
  }
}

void FeedScript(std::string_view bytes) {
  const host::Script script(std::string(bytes), "a.txt");
  for (std::int64_t tick = 1; tick < 1'000'000'000'000; tick += 1 + tick / 4) {
    const Input input = script.At(tick);
    for (const float axis :
         {input.move.x, input.move.y, input.look.x, input.look.y, input.pads[1].move.x, input.pads[3].look.y}) {
      Require(axis >= -1 && axis <= 1, "sticks within their range");
    }
  }
}

// Random damage never gets past a checksum, so the same records are also tried with good ones.
std::string WithGoodChecksums(std::string_view bytes) {
  std::string repaired(host::kReplayMark);
  host::Checksum checksum;
  for (std::size_t at = repaired.size(); at + host::kRecordHeadBytes <= bytes.size(); at = repaired.size()) {
    const auto size = static_cast<std::size_t>(host::ByteReader(bytes.substr(at + 1)).Number(4));
    repaired += host::FrameRecord(static_cast<host::RecordKind>(bytes[at]),
                                  bytes.substr(at + host::kRecordHeadBytes, size), checksum);
  }
  return repaired;
}

void FeedReplay(std::string_view bytes) {
  const host::Replay replay = host::ParseReplay(bytes, "a.replay");
  Require(!replay.commands.empty() && replay.commands[0].hash.has_value(), "a start that can be played");
  Require(replay.validBytes <= bytes.size() && IsPrintable(replay.Fault()), "a printable fault within the file");
  for (const host::Command& command : replay.commands) {
    Require((command.kind == host::Command::Kind::Start) == (&command == &replay.commands.front()),
            "one start, at the front");
    Require(command.hash || &command == &replay.commands.back(), "a hash for each turn but the last");
    const std::string written = host::ByteWriter().Controls(command.input).bytes;
    Require(host::ByteWriter().Controls(host::ByteReader(written).Controls()).bytes == written,
            "input that reads back");
  }
}

void FeedSave(std::string_view bytes) {
  const host::SaveContents save = host::ParseSave(bytes, "a.butai");
  const std::string written = host::EncodeSave(save);
  Require(save.version >= 1 && written.size() == bytes.size(), "a save of which nothing was dropped");
  Require(*host::ParseSave(written, "a.butai").values == *save.values, "a save that reads back");
}

std::string WithGoodLastChecksum(std::string_view bytes) {
  host::ByteWriter repaired{std::string(bytes.substr(0, bytes.size() - std::min<std::size_t>(bytes.size(), 4)))};
  host::Checksum checksum;
  checksum.Add(repaired.bytes);
  return repaired.Number(checksum.value, 4).bytes;
}

void FeedTuning(std::string_view bytes) {
  using detail::TunableKind;
  const std::vector<detail::TunableInfo> tunables{{"Hero/Roll speed", TunableKind::Float, 9, 2, 20},
                                                  {"Hero/Sword/Hits", TunableKind::Int, 3, 1, 9},
                                                  {"Cheats", TunableKind::Switch, 0, 0, 1}};
  const text::WarningSink quiet = [](const SourcePosition& /*where*/, const std::string& /*text*/) {};
  detail::TunedValues values = host::ParseTuning(std::string(bytes), "a.toml", tunables, quiet);
  const detail::TunableInfo& changed = tunables[bytes.size() % tunables.size()];
  values[changed.name] = changed.high;
  const std::string written = host::WithTunedValue(std::string(bytes), "a.toml", changed, changed.high);
  Require(host::ParseTuning(written, "a.toml", tunables, quiet) == values,
          "a file in which only one value has changed");
}

void FeedParser(std::string_view parser, std::string_view bytes) {
  if (parser == "csv") return FeedLevel("a.csv", bytes);
  if (parser == "moving_ai") return FeedLevel("a.map", bytes);
  if (parser == "tiled_xml") return FeedLevel("a.tmx", bytes);
  if (parser == "tiled_json") return FeedLevel("a.tmj", bytes);
  if (parser == "ldtk") return FeedLevel("a.ldtk", bytes);
  if (parser == "obj") return FeedObj(bytes);
  if (parser == "gltf") return FeedGltf(bytes);
  if (parser == "scenario") return FeedScenario(bytes);
  if (parser == "input_script") return FeedScript(bytes);
  if (parser == "tuning") return FeedTuning(bytes);
  if (parser == "repaired_replay") return FeedReplay(WithGoodChecksums(bytes));
  if (parser == "replay") {
    Feed("repaired_replay", bytes);
    return FeedReplay(bytes);
  }
  if (parser == "raw_save") return FeedSave(bytes);
  if (parser == "save") {
    Feed("raw_save", bytes);
    return FeedSave(WithGoodLastChecksum(bytes));
  }
  Require(false, "a parser for the seeds in " + std::string(parser));
}

}  // namespace

bool Feed(std::string_view parser, std::string_view bytes) {
  try {
    FeedParser(parser, bytes);
    return true;
  } catch (const InputError& error) {
    Require(!error.Where().file.empty(), "an error that names its file: " + error.Cause());
    Require(!error.Cause().empty() && IsPrintable(error.Cause()), "a printable cause: " + error.Cause());
    return false;
  }
}

}  // namespace butai::fuzz
