#include "play/play.hpp"

#include <algorithm>
#include <limits>
#include <nlohmann/json.hpp>
#include <stdexcept>

namespace butai::test {
namespace {

using nlohmann::json;

double ToNumber(const json& value) {
  if (value.is_boolean()) return value.get<bool>() ? 1 : 0;
  return value.is_null() ? std::numeric_limits<double>::quiet_NaN() : value.get<double>();
}

TracedObject ToObject(const json& fields) {
  TracedObject object;
  for (auto field = fields.begin(); field != fields.end(); ++field) {
    const std::string& key = field.key();
    if (key == "id") {
      object.id = field->get<int>();
    } else if (key == "pos") {
      object.pos = Vec3(ToNumber(field->at(0)), ToNumber(field->at(1)), ToNumber(field->at(2)));
    } else if (field->is_string()) {
      (key == "name"    ? object.name
       : key == "state" ? object.state
       : key == "nav"   ? object.nav
                        : object.texts[key]) = field->get<std::string>();
    } else if (field->is_array()) {
      for (const json& part : *field) object.lists[key].push_back(ToNumber(part));
    } else {
      object.numbers[key] = ToNumber(*field);
    }
  }
  return object;
}

}  // namespace

std::vector<TracedObject> TracedTick::All(std::string_view name) const {
  std::vector<TracedObject> named;
  for (const TracedObject& object : objects) {
    if (object.name == name) named.push_back(object);
  }
  return named;
}

const TracedObject& TracedTick::Get(std::string_view name, std::size_t index) const {
  for (const TracedObject& object : objects) {
    if (object.name == name && index-- == 0) return object;
  }
  throw std::runtime_error("too few objects are called " + std::string(name) + " at tick " + std::to_string(tick));
}

const TracedObject* TracedTick::Find(int id) const {
  const auto found = std::find_if(objects.begin(), objects.end(), [&](const TracedObject& o) { return o.id == id; });
  return found != objects.end() ? &*found : nullptr;
}

Trace ParseTrace(std::string_view lines) {
  Trace trace;
  while (!lines.empty()) {
    const std::string_view line = lines.substr(0, lines.find('\n'));
    lines.remove_prefix(std::min(line.size() + 1, lines.size()));
    const json state = json::parse(line);
    trace.push_back({state.at("tick").get<std::int64_t>(), state.at("hash").get<std::string>()});
    TracedTick& tick = trace.back();
    for (const json& object : state.at("objects")) tick.objects.push_back(ToObject(object));
    tick.scene = state.at("scene").get<std::string>();
    tick.paused = state.value("paused", false);
    const json data = state.value("data", json::object());
    for (auto datum = data.begin(); datum != data.end(); ++datum) tick.data[datum.key()] = ToObject(*datum);
    for (const json& cue : state.value("sounds", json::array())) tick.sounds.push_back(ToObject(cue));
    tick.music = state.value("music", "");
  }
  return trace;
}

Summary ParseSummary(std::string_view out) {
  out = out.substr(0, out.find_last_not_of("\r\n") + 1);
  const json line = json::parse(out.substr(out.rfind('\n') + 1));
  return {line.at("ticks").get<std::int64_t>(),
          line.at("scene").get<std::string>(),
          line.at("objects").get<int>(),
          line.at("hash").get<std::string>(),
          line.at("tick_ms").at("mean").get<double>(),
          line.at("tick_ms").at("p99").get<double>()};
}

Trace Play(std::string_view sample, std::string_view script, int ticks, std::vector<std::string> flags) {
  const ScratchFolder folder;
  const std::string trace = platform::ToUtf8(folder.Path("trace.jsonl"));
  flags.insert(flags.end(), {"--headless", "--ticks", std::to_string(ticks), "--trace", trace, "--input",
                             platform::ToUtf8(folder.Write("input.txt", script))});
  const ToolResult result = RunTool(flags, sample);
  if (result.status != 0) {
    throw std::runtime_error(std::string(sample) + " exited with " + std::to_string(result.status) + ": " + result.err);
  }
  return ParseTrace(platform::ReadFile(trace));
}

}  // namespace butai::test
