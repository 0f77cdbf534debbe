// Finds and reads the files that a game names. One that can't be read gets one warning, and a placeholder.
#pragma once

#include "assets/model_data.hpp"
#include "butai/draw/asset_name.hpp"

namespace butai::assets {

/// Reads the file the first time, and keeps it until the program ends. Any thread may call it.
const ModelData& GetModel(AssetName file);

/// Reads the file each time, since the renderer caches the texture.
Bitmap ReadBitmap(AssetName file);

}  // namespace butai::assets
