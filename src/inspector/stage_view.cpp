#include "stage_view.hpp"

#include <fmt/format.h>

#include <array>

#include "butai/stage/agent.hpp"
#include "butai/stage/model.hpp"
#include "combat/overlays.hpp"
#include "physics/shapes.hpp"
#include "world/engine.hpp"
#include "world/inspect.hpp"

namespace butai::inspector {
namespace {

class FieldWriter final : public Fields {
 public:
  FieldWriter(const Stage& stage, Section& section) : stage_(stage), section_(section) {}

 private:
  void Take(std::string_view name, const Value& value) override {
    section_.fields.push_back({std::string(name), std::visit([this](auto held) { return this->Format(held); }, value)});
  }

  static std::string Format(bool value) { return value ? "yes" : "no"; }
  static std::string Format(std::int64_t value) { return std::to_string(value); }
  static std::string Format(double value) { return fmt::format("{:.6g}", value); }
  static std::string Format(float value) { return fmt::format("{:.5g}", value); }
  static std::string Format(std::string_view value) { return std::string(value); }
  static std::string Format(Vec2 v) { return fmt::format("{:.2f}, {:.2f}", v.x, v.y); }
  static std::string Format(Vec3 v) { return fmt::format("{:.2f}, {:.2f}, {:.2f}", v.x, v.y, v.z); }
  static std::string Format(Quat q) {
    if (std::abs(q.x) + std::abs(q.z) < 1e-4f) return fmt::format("yaw {:.1f}°", Degrees(HeadingOf(q * Vec3{0, 0, 1})));
    return fmt::format("w {:.2f}, x {:.2f}, y {:.2f}, z {:.2f}", q.w, q.x, q.y, q.z);
  }
  [[nodiscard]] std::string Format(Handle<> handle) const {
    if (handle.IsNull()) return "none";
    const GameObject* object = stage_.Find(handle);
    return fmt::format("{} {}", object ? object->Name() : "destroyed", handle.Id());
  }

  const Stage& stage_;
  Section& section_;
};

collision::Shape ClickableShape(const detail::World& world, detail::Slot slot) {
  const Transform place = world.WorldTransform(slot);
  if (const Collider* collider = world.Pool<Collider>().Find(slot)) return detail::PlaceCollider(*collider, place);
  const Model* model = world.Pool<Model>().Find(slot);
  const Vec3 size = model ? model->size.value_or(Vec3(1)) * place.scale : Vec3(0);
  return collision::Shape::Box(place.position, size, place.rotation);
}

void DescribeSelf(const GameObject& object, Fields& fields) {
  object.Describe(fields);
  if (!object.IsEnabled()) fields.Add("enabled", false);
  if (!object.IsVisible()) fields.Add("visible", false);
  if (!object.Parent().IsNull()) fields.Add("parent", object.Parent());
  for (const auto& group : detail::Access::EngineOf(object).world.groups) {
    if (object.HasTag(group.first)) fields.Add("tag", group.first);
  }
}

DecisionDetails DescribeMachine(const GameObject& object, const fsm::Machine& machine, const TransitionLog& log) {
  DecisionDetails details{.machine = &machine};
  const fsm::Chart& chart = machine.GetChart();
  for (const auto& [tick, change] : log.ChangesOf(object, machine)) {
    const std::string from = change.from != fsm::kNoState ? chart.States()[change.from].path + "  >  " : "";
    details.log.push_back({tick, from + chart.States()[change.to].path, chart.Explain(change)});
  }
  return details;
}

std::vector<MovePhase> ListMovePhases(const GameObject& object, const TransitionLog& log) {
  const auto* fighter = object.FindComponent<Fighter>();
  if (fighter == nullptr) return {};
  const fsm::Chart& chart = fighter->fight.GetMachine().GetChart();
  std::vector<MovePhase> phases;
  for (const auto& [tick, change] : log.ChangesOf(object, fighter->fight.GetMachine())) {
    if (!phases.empty()) phases.back().last = std::min(phases.back().last, tick - 1);
    if (const std::optional<combat::Phase> phase = detail::PhaseOfState(*fighter, change.to))
      phases.push_back({tick, object.GetStage().TickCount(), *phase, chart.States()[change.to].path});
  }
  return phases;
}

DecisionDetails DescribeTree(const GameObject& object, const bt::Runner& runner, const TransitionLog& log) {
  const bt::Tree& tree = runner.GetTree();
  DecisionDetails details{.runner = &runner, .scores = log.ScoresOf(object, tree)};
  for (const auto& [tick, change] : log.ChangesOf(object, tree)) {
    const bool isOwnResult =
        change.cause == bt::Cause::Task && change.by == change.node && change.result != bt::Result::Running;
    details.log.push_back({tick, fmt::format("{} {}", tree.Nodes()[change.node].name, WordFor(change.result)),
                           isOwnResult ? "its own result" : tree.Explain(change), change.node, change.result});
  }
  return details;
}

}  // namespace

std::string_view WordFor(bt::Result result) {
  constexpr std::array kWords{"starts", "succeeded", "failed", "aborted"};
  return kWords[static_cast<std::size_t>(result)];
}

void ListObjects(const Stage& stage, std::vector<ObjectSummary>& objects) {
  const detail::World& world = detail::Access::EngineOf(stage).world;
  objects.clear();
  for (const detail::ObjectKey key : world.order) {
    if (const GameObject* object = world.Find(key)) {
      objects.push_back({key.id, object->Name(), object->StatePath(), ClickableShape(world, key.slot), object});
    }
  }
}

ObjectDetails DescribeObject(const GameObject& object, const TransitionLog& log) {
  ObjectDetails details{.sections = {{"Fields", {}}}, .movePhases = ListMovePhases(object, log)};
  FieldWriter own(object.GetStage(), details.sections[0]);
  DescribeSelf(object, own);
  if (details.sections[0].fields.empty()) details.sections.clear();
  for (const auto& system : detail::Access::EngineOf(object).Systems()) {
    Section section{std::string(system->Name()), {}};
    FieldWriter writer(object.GetStage(), section);
    system->DescribeObject(object, writer);
    if (!section.fields.empty()) details.sections.push_back(std::move(section));
  }

  for (const detail::ComponentView& component : detail::ComponentsOf(object)) {
    Section section{std::string(component.name), {}};
    FieldWriter writer(object.GetStage(), section);
    component.Describe(writer);
    if (component.decision) {
      component.decision->ForEach([&](const detail::DecisionView& decision) {
        details.decisions.push_back(decision.Machine() != nullptr ? DescribeMachine(object, *decision.Machine(), log)
                                                                  : DescribeTree(object, *decision.Runner(), log));
      });
    }
    if (!component.decision || !section.fields.empty()) details.sections.push_back(std::move(section));
  }
  const auto* agent = object.FindComponent<Agent>();
  if (agent && (agent->GetStatus() == NavStatus::Unreachable || agent->GetStatus() == NavStatus::Stuck)) {
    details.problem = fmt::format("{}: {}", ToString(agent->GetStatus()), agent->GetReason());
  }
  return details;
}

void UpdatePhaseTimes(const Stage& stage, std::vector<PhaseTime>& phases) {
  const float weight = phases.empty() ? 1 : 0.1f;
  const auto costs = detail::Access::EngineOf(stage).Costs();
  phases.resize(costs.size());
  for (std::size_t i = 0; i < phases.size(); ++i) {
    phases[i] = {costs[i].name, Lerp(phases[i].milliseconds, costs[i].seconds * 1000, weight)};
  }
}

}  // namespace butai::inspector
