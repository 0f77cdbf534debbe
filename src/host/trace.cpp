#include "host/trace.hpp"

#include <algorithm>
#include <array>
#include <cinttypes>
#include <cstdio>
#include <utility>

#include "butai/stage/agent.hpp"
#include "butai/stage/body.hpp"
#include "butai/stage/mesh_collider.hpp"
#include "sound/sound_system.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"
#include "world/inspect.hpp"

namespace butai::host {
namespace {

// By hand, because a trace keeps the order of fields, and the shortest digits of a float. nlohmann/json widens it.
struct JsonValueWriter {
  void operator()(bool value) const { json += value ? "true" : "false"; }
  void operator()(std::int64_t value) const { json += std::to_string(value); }
  void operator()(float value) const { json += text::FormatNumber(value); }
  void operator()(double value) const { json += text::FormatNumber(value); }
  void operator()(std::string_view value) const { text::AppendJsonString(json, value); }
  void operator()(Vec2 value) const { List({value.x, value.y}); }
  void operator()(Vec3 value) const { List({value.x, value.y, value.z}); }
  void operator()(Quat value) const { List({value.x, value.y, value.z, value.w}); }
  void operator()(Handle<> value) const { json += value.IsNull() ? "null" : std::to_string(value.Id()); }

  void List(std::initializer_list<float> values) const {
    json += '[';
    for (const float value : values) json.append(text::FormatNumber(value)) += ',';
    json.back() = ']';
  }

  std::string& json;
};

// "pos" and "nav" say what a reader needs of these components.
bool IsTraced(TypeId type) {
  return type != TypeIdOf<Transform>() && type != TypeIdOf<Body>() && type != TypeIdOf<Collider>() &&
         type != TypeIdOf<MeshCollider>() && type != TypeIdOf<Agent>();
}

class JsonObjectWriter final : public Fields {
 public:
  explicit JsonObjectWriter(std::string& json) : json_(json) {}

  void Write(const GameObject& object) {
    keys_.clear();
    json_ += '{';
    owner_ = object.Name();
    Add("id", object.Id());
    Add("name", object.Name());
    Add("pos", object.Position());
    if (!object.StatePath().empty()) Add("state", object.StatePath());
    if (const auto* agent = object.FindComponent<Agent>()) Add("nav", ToString(agent->GetStatus()));
    object.Describe(*this);
    for (const detail::ComponentView& component : detail::ComponentsOf(object)) {
      owner_ = component.name;
      if (IsTraced(component.type->id)) component.Describe(*this);
    }
    json_ += '}';
  }

  void Write(const detail::ComponentView& data) {
    keys_.clear();
    json_ += '{';
    owner_ = data.name;
    data.Describe(*this);
    json_ += '}';
  }

  void Write(const detail::SoundSource& cue, std::int64_t tick) {
    keys_.clear();
    json_ += '{';
    Add("tick", tick);
    Add("name", cue.sound);
    Add("volume", cue.volume);
    Add("pitch", cue.pitch);
    if (cue.position) Add("pos", *cue.position);
    json_ += '}';
  }

 private:
  // JSON readers keep only one of two equal keys, so a second one is prefixed with its owner's name.
  void Take(std::string_view name, const Value& value) override {
    std::string key(name);
    for (int attempt = 1; std::find(keys_.begin(), keys_.end(), key) != keys_.end(); ++attempt) {
      key.assign(owner_).append(".").append(name).append(attempt > 1 ? std::to_string(attempt) : "");
    }
    if (!keys_.empty()) json_ += ',';
    text::AppendJsonString(json_, key);
    json_ += ':';
    AppendJson(json_, value);
    keys_.push_back(std::move(key));
  }

  std::string& json_;
  std::string_view owner_;
  std::vector<std::string> keys_;
};

}  // namespace

std::string HashText(std::uint64_t hash) {
  std::array<char, 17> text{};
  std::snprintf(text.data(), text.size(), "%016" PRIx64, hash);
  return text.data();
}

void AppendJson(std::string& json, const Fields::Value& value) { std::visit(JsonValueWriter{json}, value); }

void Trace::AddCues(const Stage& stage) {
  detail::FillSoundFrame(stage, sounds_);
  for (const detail::SoundSource& cue : sounds_.cues) {
    if (!cues_.empty()) cues_ += ',';
    JsonObjectWriter(cues_).Write(cue, stage.TickCount());
  }
}

void Trace::Add(const Stage& stage) {
  AddCues(stage);
  if (stage.TickCount() % every_ == 0) Write(stage);
  if (isLive_ && stage.TickCount() > 0) file_.Publish();
}

void Trace::Finish(const Stage& stage) {
  if (stage.TickCount() != writtenTick_) Write(stage);
  file_.Commit();
}

void Trace::Write(const Stage& stage) {
  writtenTick_ = stage.TickCount();
  line_.assign(R"({"tick":)").append(std::to_string(writtenTick_));
  line_.append(R"(,"hash":")").append(HashText(stage.Hash())).append(R"(","scene":)");
  text::AppendJsonString(line_, stage.SceneName());
  if (stage.IsPaused()) line_ += R"(,"paused":true)";
  JsonObjectWriter writer(line_);
  const std::vector<detail::ComponentView> data = detail::DataOf(stage);
  for (const detail::ComponentView& value : data) {
    line_ += &value == &data.front() ? R"(,"data":{)" : ",";
    line_.append(text::JsonString(value.name)) += ':';
    writer.Write(value);
  }
  if (!data.empty()) line_ += '}';
  if (!cues_.empty()) line_.append(R"(,"sounds":[)").append(std::exchange(cues_, {})) += ']';
  if (const AssetName music = sounds_.music.name; !music.IsEmpty()) {
    line_.append(R"(,"music":)").append(text::JsonString(music));
  }
  line_ += R"(,"objects":[)";
  for (const Handle<> object : stage.Objects()) {
    if (line_.back() != '[') line_ += ',';
    writer.Write(stage.Get(object));
  }
  file_.Write(line_.append("]}\n"));
}

}  // namespace butai::host
