#include "butai/level/builder.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "blocks.hpp"
#include "butai/core/misuse.hpp"
#include "butai/stage/fixed_box.hpp"
#include "default_map.hpp"
#include "formats.hpp"
#include "kit.hpp"
#include "platform/log.hpp"
#include "preprocess.hpp"
#include "read_context.hpp"
#include "scene_split.hpp"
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

// `pieces` has the bounds of all that collides by a mesh.
CellMap& AddMap(Stage& stage, const Level& level, const BuildOptions& options, std::span<const collision::Aabb> pieces,
                const collision::TriangleMesh* ground) {
  if (const auto& grid = level.grid) {
    CellMapOptions map{.origin = FromGround(grid->origin)};
    if (!pieces.empty()) map.stepHeight = kMeshStepHeight;
    return stage.AddGameObject<CellMap>(nav::Grid(grid->width, grid->height, grid->Costs()), map);
  }
  if (options.map) return stage.AddGameObject<CellMap>(*options.map);
  return stage.AddGameObject<CellMap>(pieces.empty() ? MapAroundObjects(level)
                                                     : MapAroundPieces(level, pieces, ground));
}

Handle<NavSurface> AddSurface(Stage& stage, const Level& level, const BuildOptions& options,
                              std::span<const collision::Aabb> pieces) {
  if (options.navSurface) return stage.AddGameObject<NavSurface>(*options.navSurface);
  if (level.grid || options.map || pieces.empty()) return {};
  const nav::SurfaceOptions chosen = SurfaceAroundPieces(pieces);
  if (chosen.cellSize != nav::SurfaceOptions{}.cellSize) {
    platform::Warn({level.file}, "the level is so wide that agents find their way on cells of " +
                                     text::FormatNumber(chosen.cellSize) +
                                     " m; check its scale, or set BuildOptions::navSurface");
  }
  return stage.AddGameObject<NavSurface>(chosen);
}

// A game that didn't ask for a surface may have no agents, so its level loads without one.
void BakeSurface(NavSurface& surface, const Level& level, const BuildOptions& options) {
  const nav::BakeResult result = surface.TryBake();
  if (result) return;
  if (options.navSurface) throw InputError({level.file}, result.message);
  platform::Warn({level.file}, "agents will take the level for one flat floor, because " + result.message);
  surface.Destroy();
}

// A map is drawn from above, so its objects have no heights of their own.
bool IsMap(const Level& level) { return level.grid || level.format == "Tiled map" || level.format == "LDtk level"; }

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

// All that is made from meshes. It is made before the stage is touched.
struct Builder::Pieces {
  SceneSplit split;
  Piece rest{};
  // As the batches are.
  std::vector<std::vector<Piece>> byRule{};
  std::vector<KitModel> models{};

  [[nodiscard]] std::vector<collision::Aabb> Bounds() const {
    std::vector<collision::Aabb> boxes;
    const auto add = [&](const Piece& piece) {
      if (const auto box = BoundsOfPiece(piece)) boxes.push_back(*box);
    };
    add(rest);
    for (const std::vector<Piece>& batch : byRule) std::for_each(batch.begin(), batch.end(), add);
    return boxes;
  }
};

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
  On(std::move(kind), [surface](Stage& stage, const Object& box) {
    const Vec3 size{std::abs(box.size.x), std::abs(box.size.y), std::abs(box.size.z)};  // a mirrored box is the same
    if (size.x == 0 || size.y == 0 || size.z == 0) {
      throw InputError(box.where, "this " + LabelOf(box) + " has a size of \"0\", but a box needs some thickness");
    }
    AddNamedBox(stage, box.kind, size, box.position, surface, box.Rotation());
  });
  rules_.back().type = RuleType::Box;
  return *this;
}

Builder& Builder::OnModel(std::string kind, std::string file, PieceOptions options) {
  if (file.empty() || !IsScale(options.scale)) {
    ReportMisuse("The model of " + text::Quote(kind) +
                 " needs the name of a file, and a PieceOptions::scale from 0.000001 to 1,000,000.");
  }
  On(std::move(kind), {});
  rules_.back().type = RuleType::Model;
  rules_.back().file = std::move(file);
  rules_.back().piece = std::move(options);
  return *this;
}

Builder& Builder::OnMesh(std::string kind, PieceSetup setup) {
  On(std::move(kind), {});
  rules_.back().type = RuleType::Mesh;
  rules_.back().piece.setup = std::move(setup);
  return *this;
}

// A mesh called "Floor" is solid already, and would lose its shape as a box.
std::vector<std::string> Builder::KindsThatTakeNodes() const {
  std::vector<std::string> kinds;
  for (const Rule& rule : rules_) {
    if (rule.type != RuleType::Box) kinds.push_back(rule.kind);
  }
  return kinds;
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
      throw InputError(object.where, "the kind " + LabelOf(object) + " is unknown" +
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

void Builder::MakePieces(const Stage& stage, const Level& level, const Batches& batches, Pieces& pieces) const {
  pieces.rest = pieces.split.Rest();
  pieces.byRule.resize(rules_.size());
  for (std::size_t i = 0; i < rules_.size(); ++i) {
    const Rule& rule = rules_[i];
    if (rule.type == RuleType::Model && !batches[i].empty())
      pieces.models.emplace_back(stage, rule.file, rule.piece, IsMap(level));
    for (const Object* object : batches[i]) {
      if (rule.type == RuleType::Model) pieces.byRule[i].push_back(pieces.models.back().PieceFor(*object));
      if (rule.type == RuleType::Mesh) pieces.byRule[i].push_back(pieces.split.PieceOf(*object));
    }
  }
}

void Builder::AddObjects(Stage& stage, const Batches& batches, const Pieces& pieces) const {
  for (std::size_t i = 0; i < rules_.size(); ++i) {
    const Rule& rule = rules_[i];
    for (std::size_t at = 0; at < batches[i].size(); ++at) {
      const Object& object = *batches[i][at];
      if (rule.build) rule.build(stage, object);
      if (pieces.byRule[i].empty()) continue;
      GameObject& added = AddPiece(stage, rule.kind, pieces.byRule[i][at]);
      if (rule.piece.setup) rule.piece.setup(added, object);
    }
  }
}

CellMap& Builder::Build(Stage& stage, Level level) const {
  if (stage.FindShared(options_.mapName) != nullptr) {
    ReportMisuse("The shared name " + text::Quote(options_.mapName) +
                 " is taken. Load each level in a scene of its own, or give this one another BuildOptions::mapName.");
  }
  ConvertCellsToObjects(level, Kinds());
  LogWarnings(FindMisspeltCells(level, Kinds()));
  std::vector<std::string> meshKinds;
  for (const Rule& rule : rules_) {
    if (rule.type == RuleType::Mesh) meshKinds.push_back(rule.kind);
  }
  LogWarnings(FindMisnamedMeshes(level, meshKinds, KindsThatTakeNodes()));
  Pieces pieces{SceneSplit(level, KindsThatTakeNodes(), options_.mirrorX)};
  if (options_.mirrorX) MirrorX(level);
  const Batches batches = SortByRule(level);
  MakePieces(stage, level, batches, pieces);

  Handle<CellMap> map;
  detail::RunTransaction(stage, [&] {
    const std::vector<collision::Aabb> bounds = pieces.Bounds();
    map = AddMap(stage, level, options_, bounds, pieces.rest.mesh.get());
    const Handle<NavSurface> surface = AddSurface(stage, level, options_, bounds);
    stage.Get(map).SetSurface(surface);
    stage.SetShared(options_.mapName, map);
    if (level.grid) AddGround(stage, level, options_);
    if (pieces.rest.mesh || !pieces.rest.picture.IsEmpty()) AddPiece(stage, "Level", pieces.rest);
    // So that objects can ask about the level's own floors as they are built. What they add is baked after them.
    if (NavSurface* early = stage.Find(surface); early != nullptr && pieces.rest.mesh)
      static_cast<void>(early->TryBake());
    AddObjects(stage, batches, pieces);
    if (NavSurface* added = stage.Find(surface)) BakeSurface(*added, level, options_);
    if (stage.Find(surface) == nullptr) stage.Get(map).SetSurface({});
    stage.Get(map).Bake();
  });
  if (level.internal) PublishPicture(*level.internal);
  for (const KitModel& model : pieces.models) PublishPicture(model.GetScene());
  return stage.Get(map);
}

CellMap& Builder::Load(Stage& stage, const std::string& path, const ReadOptions& options) const {
  // The mesh is made once the nodes that become objects have left it.
  Level level = ReadWithoutMesh(path, options, [&](const std::string& file) { return stage.ReadFile(file); });
  LogWarnings(level.warnings);
  return Build(stage, std::move(level));
}

}  // namespace butai::level
