#pragma once

#include <span>
#include <vector>

#include "assets/model_data.hpp"
#include "butai/draw/asset_name.hpp"

namespace butai::assets {

/// Tells when a model, or a file beside it, has been saved.
class FileWatch {
 public:
  FileWatch() = default;
  FileWatch(AssetName file, std::span<const FileStamp> otherFiles);

  /// True once for each save, when nothing has changed since the call before. So a slow export is not read half done.
  bool IsSaved();

 private:
  std::vector<FileStamp> files_;
  bool hasChanged_ = false;
};

}  // namespace butai::assets
