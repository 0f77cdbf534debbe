#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "butai/draw/material.hpp"
#include "butai/level/read.hpp"
#include "butai/stage/cell_map.hpp"
#include "butai/stage/nav_surface.hpp"
#include "butai/stage/stage.hpp"

namespace butai::level {

/// How a box looks.
struct Surface {
  Color color = colors::kBrick;
  Texture texture = Texture::Bricks;
  /// A PNG or JPEG file that takes the place of `texture`, and the metres that it covers before it repeats.
  AssetName image{};
  float imageSize = 1;
};

struct BuildOptions {
  /// These four are for a grid. A table of objects has its own floor and walls.
  float wallHeight = 1;
  Surface wall{};
  Surface floor{colors::kGrass, Texture::Grass};
  /// Cells that cost more than 1.
  Surface roughGround{colors::kBrown, Texture::Stone};
  /// Turns x into -x, so that a stage made for BaseCross's left-handed axes looks as it did there.
  bool mirrorX = false;
  /// The cell map of a level with no grid. By default it covers all the objects and meshes.
  std::optional<CellMapOptions> map{};
  /// The cell map's shared name, by which objects find it as they are built.
  std::string mapName = "Map";
  /// Bakes a NavSurface with these options, which the map's FindNavSurface gives. A level of meshes gets one without
  /// this, unless it has a grid or `map` is given.
  std::optional<nav::SurfaceOptions> navSurface{};
};

/// Takes an object that the builder has just given a Model and a MeshCollider, to add behaviours or change it.
using PieceSetup = std::function<void(GameObject&, const Object&)>;

/// How Builder::OnModel places a file. By default its origin goes to the object's position, and the object's size
/// multiplies it. In a grid or a map, it keeps its own size, and its origin is on the floor.
struct PieceOptions {
  /// The metres in one unit of the file.
  float scale = 1;
  /// Stretches it to fill the object's box instead. In a grid or a map, it keeps its own height.
  bool fit = false;
  PieceSetup setup{};
};

/// All that collides in a glTF or OBJ file, for a MeshCollider. Each call reads the file through the stage, so share
/// the result among objects. Throws InputError.
std::shared_ptr<const collision::TriangleMesh> LoadMesh(const Stage& stage, const std::string& path,
                                                        const ReadOptions& options = {});

/// Like Read, but through the stage's files, so that replays and reloading work.
/// Prints the warnings to standard error.
Level Load(const Stage& stage, const std::string& path, const ReadOptions& options = {});

/// Fills a stage from a level: a grid's floor and walls or a file's mesh, a baked cell map, and an object for each
/// thing placed. Kinds are built in the order in which they were registered, so an enemy can rely on the player
/// existing.
class Builder {
 public:
  using Function = std::function<void(Stage&, const Object&)>;

  explicit Builder(BuildOptions options = {});

  /// Calls `build` for each object of this kind, and for each cell that holds this value. Such a cell is no longer
  /// a wall, and is given as an object that fills it. An empty function leaves the kind out.
  /// Likewise, a mesh or group of this kind in a glTF or OBJ file is no longer a part of the level's mesh.
  Builder& On(std::string kind, Function build);
  /// The same, for something that a level must have exactly one of.
  Builder& OnSingle(std::string kind, Function build);
  /// Builds this kind as a fixed box, named after it.
  Builder& OnBox(std::string kind, Surface surface = {});
  /// Builds this kind from a glTF or OBJ file, which gives both its picture and its collision.
  Builder& OnModel(std::string kind, std::string file, PieceOptions options = {});
  /// Makes each mesh or group of this kind in a glTF or OBJ level an object of its own, which the game can move.
  /// The object is named after the kind, and stands at the node's origin.
  Builder& OnMesh(std::string kind, PieceSetup setup = {});

  /// Returns the cell map. An error in the level is an InputError, and leaves the stage as it was.
  CellMap& Build(Stage& stage, Level level) const;
  CellMap& Load(Stage& stage, const std::string& path, const ReadOptions& options = {}) const;

 private:
  enum class RuleType : std::uint8_t { Function, Box, Model, Mesh };
  struct Rule {
    std::string kind;
    Function build;
    bool single = false;
    RuleType type = RuleType::Function;
    std::string file{};
    PieceOptions piece{};
  };
  using Batches = std::vector<std::vector<const Object*>>;
  struct Pieces;

  [[nodiscard]] Batches SortByRule(const Level& level) const;
  [[nodiscard]] std::vector<std::string> Kinds() const;
  [[nodiscard]] std::vector<std::string> KindsThatTakeNodes() const;
  void MakePieces(const Stage& stage, const Level& level, const Batches& batches, Pieces& pieces) const;
  void AddObjects(Stage& stage, const Batches& batches, const Pieces& pieces) const;

  BuildOptions options_;
  std::vector<Rule> rules_;
};

}  // namespace butai::level
