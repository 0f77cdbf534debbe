// Finds and reads the files that a game names. One that can't be read gets one warning, and a placeholder.
#pragma once

#include <memory>

#include "assets/model_data.hpp"
#include "assets/model_source.hpp"
#include "butai/draw/asset_name.hpp"

namespace butai::assets {

/// Reads the file the first time, and keeps it until SetModelSource replaces it. Any thread may call these.
std::shared_ptr<const ModelData> ShareModel(AssetName file);
/// The reference lasts until the model is replaced.
inline const ModelData& GetModel(AssetName file) { return *ShareModel(file); }
/// False once the model has been replaced.
bool IsCurrentModel(AssetName file, const ModelData& model);

/// From now on the file's model is made from these bytes, which a level has read, so that the picture matches the
/// collision after a reload and in a replay. Nothing is parsed until it is drawn.
void SetModelSource(AssetName file, std::shared_ptr<const ModelSource> source);

/// The model's skeleton for drawing, with the clips of other files too.
std::shared_ptr<const Skeleton> ShareSkeleton(AssetName file, AssetNames clipFiles);
/// As SetModelSource, for one of those files.
void SetClipFile(AssetName file, std::shared_ptr<const Skeleton> skeleton);

/// Reads again each model that came from the disk, if it has been saved and has not changed since the last call.
/// One that is damaged now gets a warning, and stays as it was. Returns their names.
std::vector<std::string> ReloadSavedModels();

/// A name under which the section can be drawn like a file. It follows its file when that is replaced.
AssetName NameSection(Section section);

/// Reads the file each time, since the renderer caches the texture.
Bitmap ReadBitmap(AssetName file);

}  // namespace butai::assets
