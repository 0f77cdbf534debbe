#include "coverage.hpp"

#include <algorithm>

#include "butai/nav/grid.hpp"
#include "physics/placed_mesh.hpp"
#include "physics/shapes.hpp"
#include "world/engine.hpp"
#include "world/hasher.hpp"

namespace butai::playtest {
namespace {

// Seen from above: each static collider's outline, and the foot of each steep triangle.
std::vector<std::array<Vec2, 2>> WallsOf(const Stage& stage) {
  constexpr std::size_t kMaxLines = 20'000;
  constexpr float kSteep = 0.3f;
  detail::Engine& engine = detail::Access::EngineOf(stage);
  const detail::World& world = engine.world;
  std::vector<std::array<Vec2, 2>> walls;
  const auto add = [&](Vec3 from, Vec3 to) {
    if (walls.size() < kMaxLines && IsFinite(from) && IsFinite(to)) walls.push_back({ToGround(from), ToGround(to)});
  };
  for (const detail::Slot slot : engine.SlotsWith<Collider>()) {
    const auto shape = detail::WorldShapeOf(world, slot);
    if (!shape || world.Pool<Collider>()[slot].trigger || world.Pool<Body>().Find(world.RootOf(slot)) != nullptr)
      continue;
    const Vec3 half = shape->halfSize + shape->radius;
    const auto corner = [&](int at) {
      return shape->center + shape->rotation * (half * Vec3(at % 4 < 2 ? 1 : -1, 0, (at + 1) % 4 < 2 ? 1 : -1));
    };
    for (int at = 0; at < 4; ++at) add(corner(at), corner(at + 1));
  }
  for (const detail::Slot slot : engine.SlotsWith<MeshCollider>()) {
    const auto placed = detail::WorldMeshOf(world, slot);
    if (!placed) continue;
    for (const collision::Triangle& triangle : placed->mesh->Triangles()) {
      std::array corners{placed->place.Apply(triangle.a), placed->place.Apply(triangle.b),
                         placed->place.Apply(triangle.c)};
      if (!(std::abs(Normalize(Cross(corners[1] - corners[0], corners[2] - corners[0])).y) < kSteep)) continue;
      std::ranges::sort(corners, {}, [](Vec3 point) { return point.y; });
      add(corners[0], corners[1]);
    }
  }
  return walls;
}

}  // namespace

void CoverageRecorder::OnSceneBuilt(const Stage& stage) {
  const auto [scene, isNew] = scenes_.try_emplace(std::string(stage.SceneName()));
  if (isNew) scene->second.added.walls = WallsOf(stage);
}

void CoverageRecorder::OnPlayerAt(const Stage& stage, Vec3 place) {
  const auto scene = scenes_.find(stage.SceneName());
  const nav::Cell cell = nav::CellAt(ToGround(place));
  if (scene == scenes_.end() || !IsFinite(place) || !scene->second.cells.insert({cell.x, cell.y}).second) return;
  scene->second.added.cells.push_back({cell.x, cell.y});
  scene->second.isChanged = true;
}

CoverageRecorder::KnownChart CoverageRecorder::Introduce(std::string_view owner, const fsm::Chart& chart) {
  KnownChart known{{.owner = std::string(owner), .stateCount = chart.States().size()}, {}};
  std::vector<std::string>& parts = known.coverage.parts;
  for (const fsm::StateInfo& state : chart.States()) parts.push_back(state.path);
  for (const fsm::Transition& transition : chart.Transitions()) {
    // A handler that stays in its state makes no change to see.
    known.partOf.push_back(transition.effect != fsm::Effect::Stay ? parts.size() : kNever);
    if (transition.effect == fsm::Effect::Stay) continue;
    std::string text = transition.from != fsm::kNoState ? parts[transition.from] : "Any state";
    text.append(" → ").append(transition.to != fsm::kNoState ? parts[transition.to] : "back");
    parts.push_back(text.append(" (").append(transition.label).append(")"));
  }
  known.Seal();
  return known;
}

CoverageRecorder::KnownChart CoverageRecorder::Introduce(std::string_view owner, const bt::Tree& tree) {
  KnownChart known{{.owner = std::string(owner)}, {}};
  for (const bt::NodeInfo& node : tree.Nodes()) {
    known.partOf.push_back(node.name.empty() ? kNever : known.coverage.stateCount++);
    if (!node.name.empty()) known.coverage.parts.push_back(node.path);
  }
  known.Seal();
  return known;
}

void CoverageRecorder::KnownChart::Seal() {
  coverage.key = HashOfText(coverage.owner);
  for (const std::string& part : coverage.parts) coverage.key = detail::HashCombine(coverage.key, HashOfText(part));
  coverage.isReached.resize(coverage.parts.size());
}

void CoverageRecorder::KnownChart::Reach(std::size_t part) {
  if (part != kNever && std::exchange(coverage.isReached[part], 1) == 0) isChanged = true;
}

Feature CoverageRecorder::OnNodeChange(const GameObject& owner, const bt::Tree& tree, const bt::Change& change) {
  const TypeId type = detail::Access::RecordOf(owner).archetype->objectType->id;
  KnownChart& known = charts_[{type, &tree}];
  if (known.partOf.size() != tree.Nodes().size()) known = Introduce(type->name, tree);
  known.Reach(known.partOf[change.node]);
  return detail::HashCombine(known.coverage.key,
                             std::uint64_t{change.node} << 8 | static_cast<std::uint64_t>(change.result));
}

Feature CoverageRecorder::OnMachineChange(const GameObject& owner, const fsm::Machine& machine,
                                          const fsm::Change& change) {
  const fsm::Chart& chart = machine.GetChart();
  const TypeId type = detail::Access::RecordOf(owner).archetype->objectType->id;
  KnownChart& known = charts_[{type, &chart}];
  // A chart may have been made where an earlier one was.
  if (known.coverage.stateCount != chart.States().size() || known.partOf.size() != chart.Transitions().size())
    known = Introduce(type->name, chart);
  for (fsm::StateIndex state = change.to; state != fsm::kNoState; state = chart.States()[state].parent)
    known.Reach(state);
  if (change.transition != fsm::Change::kUndeclared) known.Reach(known.partOf[change.transition]);
  return detail::HashCombine(known.coverage.key, std::uint64_t{change.transition} << 8 | change.to);
}

Coverage CoverageRecorder::TakeNew() {
  Coverage coverage;
  for (auto& [key, chart] : charts_) {
    if (std::exchange(chart.isChanged, false)) coverage.charts.push_back(chart.coverage);
  }
  for (auto& [name, scene] : scenes_) {
    if (std::exchange(scene.isChanged, false)) coverage.scenes.emplace_back(std::exchange(scene.added, {})).name = name;
  }
  return coverage;
}

void TotalCoverage::Add(const Coverage& coverage) {
  for (const ChartCoverage& chart : coverage.charts) {
    std::vector<std::uint8_t>& isReached = charts.try_emplace({chart.owner, chart.key}, chart).first->second.isReached;
    for (std::size_t part = 0; part < isReached.size(); ++part) isReached[part] |= chart.isReached[part];
  }
  for (const SceneCoverage& added : coverage.scenes) {
    Scene& scene = scenes[added.name];
    scene.cells.insert(added.cells.begin(), added.cells.end());
    if (scene.walls.empty()) scene.walls = added.walls;
  }
}

TotalCoverage::Count TotalCoverage::States() const {
  Count count;
  for (const auto& [key, chart] : charts) {
    count.total += chart.stateCount;
    count.reached += std::ranges::count(std::span(chart.isReached).first(chart.stateCount), 1);
  }
  return count;
}

TotalCoverage::Count TotalCoverage::Transitions() const {
  Count count;
  for (const auto& [key, chart] : charts) {
    count.total += chart.parts.size() - chart.stateCount;
    count.reached += std::ranges::count(std::span(chart.isReached).subspan(chart.stateCount), 1);
  }
  return count;
}

}  // namespace butai::playtest
