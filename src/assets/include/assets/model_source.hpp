// What a level tells the library of models about the file that it has read.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "assets/affine.hpp"
#include "butai/draw/asset_name.hpp"

namespace butai::assets {

/// Bytes by their path from the model's folder.
using HeldFiles = std::map<std::string, std::string>;

struct ModelSource {
  /// Text has been decoded already.
  std::string bytes{};
  HeldFiles buffers{};
  /// For the material files of an OBJ file. It may be empty.
  std::string encoding{};
};

/// Some nodes of a model, at rest and under a transform, which may stretch or mirror them.
struct Section {
  AssetName file{};
  /// The node that is shown with all below it, by its number in the file; -1 for the whole model.
  int root = -1;
  /// Nodes that are left out with all below them, in rising order.
  std::vector<int> without{};
  Affine transform{};
};

}  // namespace butai::assets
