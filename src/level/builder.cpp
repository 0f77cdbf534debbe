#include "butai/level/builder.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "blocks.hpp"
#include "butai/core/misuse.hpp"
#include "butai/stage/fixed_box.hpp"
#include "platform/log.hpp"
#include "preprocess.hpp"
#include "read_context.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"
#include "world/transaction.hpp"

namespace butai::level {
namespace {

static_assert(kMaxCost == nav::kMaxCost && kMaxSide == nav::kMaxSide);

constexpr float kRoughGroundThickness = 0.04f;

void LogWarnings(const std::vector<Warning>& warnings) {
  for (const Warning& warning : warnings) platform::Warn(warning.where, warning.text);
}

CellMapOptions MapAroundObjects(const Level& level) {
  std::optional<collision::Aabb> all;
  for (const Object& object : level.objects) {
    const collision::Aabb box =
        collision::Bounds(collision::Shape::Box(object.position, object.size, object.Rotation()));
    all = all ? collision::Union(*all, box) : box;
    const Vec3 size = all->high - all->low;
    if (!(size.x < kMaxSide - 1 && size.z < kMaxSide - 1)) {
      throw InputError(object.where, "this " + text::Quote(object.kind) + " makes the level " +
                                         text::FormatNumber(std::max(size.x, size.z)) +
                                         " m across, past the cell map's limit of 8,192 cells a side");
    }
  }
  if (!all) return {};
  constexpr float kTolerance = 0.001f;  // so that a rotated box's rounding error does not add a row
  const collision::Aabb bounds = collision::Expand(*all, -kTolerance);
  const Vec3 origin{std::floor(bounds.low.x), 0, std::floor(bounds.low.z)};
  const auto cells = [](float metres) { return std::max(1, static_cast<int>(std::ceil(metres))); };
  return {.origin = origin, .width = cells(bounds.high.x - origin.x), .height = cells(bounds.high.z - origin.z)};
}

CellMap& AddMap(Stage& stage, const Level& level, const BuildOptions& options) {
  if (!level.grid) return stage.AddGameObject<CellMap>(options.map ? *options.map : MapAroundObjects(level));
  const Grid& grid = *level.grid;
  return stage.AddGameObject<CellMap>(nav::Grid(grid.width, grid.height, grid.Costs()),
                                      CellMapOptions{.origin = FromGround(grid.origin)});
}

void AddNamedBox(Stage& stage, std::string_view name, Vec3 size, Vec3 position, Surface surface,
                 Quat rotation = kNoRotation) {
  FixedBox& box = AddBox(stage, {size, position, rotation, surface.color, surface.texture});
  box.SetName(name);
  box.GetComponent<Model>().image = surface.image;
  box.GetComponent<Model>().imageSize = surface.imageSize;
}

void AddGround(Stage& stage, const Level& level, const BuildOptions& options) {
  const Grid& grid = *level.grid;
  const std::vector<Block> blocks = MergeCells(grid);
  CheckObjectCount(blocks.size() + level.objects.size(), {level.file});
  const Vec2 extent{grid.width, grid.height};
  AddNamedBox(stage, "Floor", FromGround(extent, 1), FromGround(grid.origin + extent / 2.0f, -0.5f), options.floor);
  for (const Block& block : blocks) {
    const Vec2 size{block.width, block.height};
    const Vec2 center = grid.origin + Vec2{block.x, block.y} + size / 2.0f;
    if (block.cost == kWall) {
      AddNamedBox(stage, "Wall", FromGround(size, options.wallHeight), FromGround(center, options.wallHeight / 2),
                  options.wall);
      continue;
    }
    GameObject& patch = stage.AddGameObject();
    patch.SetName("RoughGround");
    patch.SetPosition(FromGround(center));
    patch.AddComponent(Model{.color = options.roughGround.color,
                             .texture = options.roughGround.texture,
                             .shape = Primitive::Box,
                             .size = FromGround(size, kRoughGroundThickness),
                             .castsShadow = false,
                             .image = options.roughGround.image,
                             .imageSize = options.roughGround.imageSize});
  }
}

}  // namespace

Level Load(const Stage& stage, const std::string& path, const ReadOptions& options) {
  Level level = Read(path, options, [&](const std::string& file) { return stage.ReadFile(file); });
  LogWarnings(level.warnings);
  return level;
}

Builder::Builder(BuildOptions options) : options_(std::move(options)) {
  if (!(options_.wallHeight > 0 && std::isfinite(options_.wallHeight))) {
    ReportMisuse("A level's walls need a height. Set BuildOptions::wallHeight above 0, or leave it out for 1 m.");
  }
}

Builder& Builder::On(std::string kind, Function build) {
  const std::vector<std::string> kinds = Kinds();
  if (kind.empty() || std::find(kinds.begin(), kinds.end(), kind) != kinds.end()) {
    ReportMisuse("The kind " + text::Quote(kind) +
                 " is empty or has a function already. Register each kind once, by its name.");
  }
  rules_.push_back({std::move(kind), std::move(build)});
  return *this;
}

Builder& Builder::OnSingle(std::string kind, Function build) {
  On(std::move(kind), std::move(build));
  rules_.back().single = true;
  return *this;
}

Builder& Builder::OnBox(std::string kind, Surface surface) {
  return On(std::move(kind), [surface](Stage& stage, const Object& box) {
    const Vec3 size{std::abs(box.size.x), std::abs(box.size.y), std::abs(box.size.z)};  // a mirrored box is the same
    if (size.x == 0 || size.y == 0 || size.z == 0) {
      throw InputError(box.where,
                       "this " + text::Quote(box.kind) + " has a size of \"0\", but a box needs some thickness");
    }
    AddNamedBox(stage, box.kind, size, box.position, surface, box.Rotation());
  });
}

std::vector<std::string> Builder::Kinds() const {
  std::vector<std::string> kinds;
  kinds.reserve(rules_.size());
  for (const Rule& rule : rules_) kinds.push_back(rule.kind);
  return kinds;
}

Builder::Batches Builder::SortByRule(const Level& level) const {
  const std::vector<std::string> kinds = Kinds();
  Batches batches(rules_.size());
  for (const Object& object : level.objects) {
    const auto index = static_cast<std::size_t>(std::find(kinds.begin(), kinds.end(), object.kind) - kinds.begin());
    if (index == kinds.size()) {
      throw InputError(object.where, "the kind " + text::Quote(object.kind) + " is unknown" +
                                         text::DidYouMean(object.kind, kinds) + "; this game builds " +
                                         (kinds.empty() ? "only grids" : text::QuoteList(kinds)));
    }
    if (rules_[index].single && !batches[index].empty()) {
      throw InputError(object.where, "there is a second " + text::Quote(object.kind) +
                                         (object.where.line == 0 && !object.id.empty() ? " in " + object.id : "") +
                                         ", after the one at " + ToString(batches[index][0]->where) +
                                         ", but a level must have exactly one");
    }
    batches[index].push_back(&object);
  }
  for (std::size_t i = 0; i < rules_.size(); ++i) {
    if (rules_[i].single && batches[i].empty()) {
      throw InputError({level.file}, "the level has no " + text::Quote(kinds[i]) + ", but must have exactly one");
    }
  }
  return batches;
}

CellMap& Builder::Build(Stage& stage, Level level) const {
  if (stage.FindShared(options_.mapName) != nullptr) {
    ReportMisuse("The shared name " + text::Quote(options_.mapName) +
                 " is taken. Load each level in a scene of its own, or give this one another BuildOptions::mapName.");
  }
  ConvertCellsToObjects(level, Kinds());
  LogWarnings(FindMisspeltCells(level, Kinds()));
  if (options_.mirrorX) MirrorX(level);
  const Batches batches = SortByRule(level);

  Handle<CellMap> map;
  detail::RunTransaction(stage, [&] {
    map = AddMap(stage, level, options_);
    stage.SetShared(options_.mapName, map);
    if (level.grid) AddGround(stage, level, options_);
    for (std::size_t i = 0; i < rules_.size(); ++i) {
      if (!rules_[i].build) continue;
      for (const Object* object : batches[i]) rules_[i].build(stage, *object);
    }
    stage.Get(map).Bake();
  });
  return stage.Get(map);
}

CellMap& Builder::Load(Stage& stage, const std::string& path, const ReadOptions& options) const {
  return Build(stage, level::Load(stage, path, options));
}

}  // namespace butai::level
