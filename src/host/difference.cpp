#include "host/difference.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "host/trace.hpp"
#include "world/engine.hpp"
#include "world/inspect.hpp"

namespace butai::host {
namespace {

class FieldList final : public Fields {
 public:
  explicit FieldList(const GameObject& object) {
    object.Describe(*this);
    Add("name", object.Name());
    Add("state", object.StatePath());
    Add("enabled", object.IsEnabled());
    Add("visible", object.IsVisible());
    Add("parent", object.Parent());
    for (const detail::ComponentView& component : detail::ComponentsOf(object)) {
      prefix_.assign(component.name).append(".");
      component.Describe(*this);
    }
  }

  explicit FieldList(const Stage& stage) {
    for (const detail::ComponentView& data : detail::DataOf(stage)) {
      prefix_.assign(data.name).append(".");
      data.Describe(*this);
    }
  }

  explicit FieldList(const detail::Engine& engine) {
    for (const auto& system : engine.Systems()) {
      prefix_.assign(system->Name()).append(".");
      system->Describe(*this);
    }
  }

  [[nodiscard]] bool WantsAllState() const override { return true; }

  std::vector<std::pair<std::string, std::string>> values;

 private:
  void Take(std::string_view name, const Value& value) override {
    AppendJson(values.emplace_back(prefix_ + std::string(name), "").second, value);
  }

  std::string prefix_;
};

// Empty if there is no difference.
template <class Owner>
std::string HowFieldsDiffer(const Owner& owner, const Owner& copy) {
  const auto ours = FieldList(owner).values;
  const auto theirs = FieldList(copy).values;
  const auto [our, their] = std::mismatch(ours.begin(), ours.end(), theirs.begin(), theirs.end());
  if (our == ours.end() && their == theirs.end()) return {};
  if (our == ours.end() || their == theirs.end() || our->first != their->first) return "in which fields it has";
  return "in " + our->first + ", which is " + our->second + " on the stage and " + their->second + " in the copy";
}

}  // namespace

std::optional<Difference> FirstDifference(const Stage& stage, const Stage& copy) {
  if (stage.Hash() == copy.Hash()) return std::nullopt;
  const std::vector<Handle<>> ours = stage.Objects();
  const std::vector<Handle<>> theirs = copy.Objects();
  for (std::size_t index = 0; index < std::max(ours.size(), theirs.size()); ++index) {
    if (index == theirs.size() || (index < ours.size() && ours[index].Id() < theirs[index].Id())) {
      return Difference{detail::LabelOf(stage.Get(ours[index])) + " is missing from the copy", ours[index]};
    }
    if (index == ours.size() || ours[index].Id() > theirs[index].Id()) {
      return Difference{detail::LabelOf(copy.Get(theirs[index])) + " is only in the copy"};
    }
    const GameObject& object = stage.Get(ours[index]);
    if (detail::HashOf(object) != detail::HashOf(copy.Get(theirs[index]))) {
      const std::string how = HowFieldsDiffer(object, copy.Get(theirs[index]));
      return Difference{
          detail::LabelOf(object) + " differs " + (how.empty() ? "in its timers or its random numbers" : how),
          ours[index]};
    }
  }
  if (const std::string how = HowFieldsDiffer(stage, copy); !how.empty())
    return Difference{"the stage's data differs " + how};
  const std::string how = HowFieldsDiffer(detail::Access::EngineOf(stage), detail::Access::EngineOf(copy));
  if (!how.empty()) return Difference{"the stage's systems differ " + how};
  return Difference{
      "every object agrees, but the stage's scene, pause, random numbers, tags, shared names or posted events "
      "differ"};
}

}  // namespace butai::host
