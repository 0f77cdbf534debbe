// The part of a model that moves: its nodes and clips. The simulation may use it, so all that reads and samples it uses
// arithmetic that is the same on every machine.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "assets/affine.hpp"
#include "assets/model_source.hpp"

namespace butai::assets {

struct Node {
  std::string name;
  /// Always an earlier node, or -1.
  int parent = -1;
  Trs rest;
  /// The same as a matrix, which may hold a shear.
  Affine restMatrix;
  /// Its number among the nodes of a glTF file, or the groups of an OBJ file.
  int fileIndex = 0;
};

enum class Property : std::uint8_t { Translation, Rotation, Scale };
enum class Interpolation : std::uint8_t { Step, Linear, CubicSpline };

struct Track {
  int node = 0;
  Property property = Property::Translation;
  Interpolation interpolation = Interpolation::Linear;
  /// At least one, in rising order.
  std::vector<float> times;
  /// One for each time; for a spline three: the in-tangent, the value and the out-tangent.
  std::vector<Vec4> values;
};

struct Clip {
  std::string name;
  float seconds = 0;
  /// Sorted by node.
  std::vector<Track> tracks;
  /// The node whose level motion is the clip's root motion, or -1; and where it starts, in model space.
  int rootNode = -1;
  Vec3 rootStart{};
};

struct Skeleton {
  /// As the game named it, for messages.
  std::string file;
  std::vector<Node> nodes;
  std::vector<Clip> clips;
  std::map<std::string, int, std::less<>> clipIndices, nodeIndices;
  /// No blend of its clips takes a vertex farther than this from the origin. It is 0 unless it is for drawing.
  float maxRadius = 0;
  bool isPlaceholder = false;
};

/// Adds the clips of another file, whose nodes are matched by name. The longest also gets that file's name, without
/// its folder and extension. A name that is taken keeps its clip. Throws InputError if no node matches.
void AddClips(Skeleton& skeleton, const Skeleton& other);

/// Sets a clip's rootNode and rootStart.
void FindRootMotion(const Skeleton& skeleton, Clip& clip);

struct SkeletonFile {
  std::shared_ptr<const Skeleton> skeleton;
  /// All that it was made from.
  std::shared_ptr<const ModelSource> source;
};
using FileReader = std::function<std::optional<std::string>(const std::string& path)>;
/// Reads a glTF file and its buffers, but no images. It parses them again only if they have changed. Throws InputError.
SkeletonFile ReadSkeleton(const std::string& file, const FileReader& read);

/// Each name of the list.
std::vector<std::string> SplitNames(AssetNames names);

}  // namespace butai::assets
