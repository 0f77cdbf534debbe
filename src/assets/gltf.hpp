#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "assets/model_data.hpp"
#include "assets/model_source.hpp"

namespace butai::assets {

/// Reads the bytes of a .gltf or .glb file, whose other files are `held` or lie in `folder`. What can't be shown is
/// left out and listed in `warnings`. Throws InputError, with no file named, if the file is damaged or needs an
/// unsupported extension.
ModelData ReadGltf(std::string_view bytes, const std::string& folder, std::vector<std::string>& warnings,
                   const HeldFiles& held = {});
/// The same for its nodes and clips alone. `read` gives the files that it names.
Skeleton ReadGltfSkeleton(std::string_view bytes, const FileReader& read);

}  // namespace butai::assets
