#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "butai/draw/material.hpp"
#include "butai/level/read.hpp"
#include "butai/stage/cell_map.hpp"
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
  /// The cell map of a level with no grid. By default it has 1 m cells and covers all the objects.
  std::optional<CellMapOptions> map{};
  /// The cell map's shared name, by which objects find it as they are built.
  std::string mapName = "Map";
};

/// Like Read, but through the stage's files, so that replays and reloading work.
/// Prints the warnings to standard error.
Level Load(const Stage& stage, const std::string& path, const ReadOptions& options = {});

/// Fills a stage from a level: a grid's floor and walls, a baked cell map, and an object for each thing placed.
/// Kinds are built in the order in which they were registered, so an enemy can rely on the player existing.
class Builder {
 public:
  using Function = std::function<void(Stage&, const Object&)>;

  explicit Builder(BuildOptions options = {});

  /// Calls `build` for each object of this kind, and for each cell that holds this value. Such a cell is no longer
  /// a wall, and is given as an object that fills it. An empty function leaves the kind out.
  Builder& On(std::string kind, Function build);
  /// The same, for something that a level must have exactly one of.
  Builder& OnSingle(std::string kind, Function build);
  /// Builds this kind as a fixed box, named after it.
  Builder& OnBox(std::string kind, Surface surface = {});

  /// Returns the cell map. An error in the level is an InputError, and leaves the stage as it was.
  CellMap& Build(Stage& stage, Level level) const;
  CellMap& Load(Stage& stage, const std::string& path, const ReadOptions& options = {}) const;

 private:
  struct Rule {
    std::string kind;
    Function build;
    bool single = false;
  };
  using Batches = std::vector<std::vector<const Object*>>;

  [[nodiscard]] Batches SortByRule(const Level& level) const;
  [[nodiscard]] std::vector<std::string> Kinds() const;

  BuildOptions options_;
  std::vector<Rule> rules_;
};

}  // namespace butai::level
