#include "file_watch.hpp"

#include <utility>

#include "model_folder.hpp"
#include "platform/files.hpp"
#include "text/assets.hpp"

namespace butai::assets {

FileWatch::FileWatch(AssetName file, std::span<const FileStamp> otherFiles)
    : files_(otherFiles.begin(), otherFiles.end()) {
  // A file that is missing may turn up in any of its places.
  for (const std::string& place : text::AssetPlaces(std::string(file.Text())))
    files_.push_back({platform::ToPath(place), TimeOfSaving(platform::ToPath(place))});
}

bool FileWatch::IsSaved() {
  if (!HasAnyChanged(files_)) return std::exchange(hasChanged_, false);
  for (FileStamp& file : files_) file.time = TimeOfSaving(file.path);
  hasChanged_ = true;
  return false;
}

}  // namespace butai::assets
