#pragma once

#include <string>
#include <vector>

#include "assets/model_data.hpp"
#include "assets/model_source.hpp"
#include "model_folder.hpp"

namespace butai::assets {

struct ObjFile;

/// Makes a model of an OBJ file, whose materials and images lie in `folder`. Any of those that is missing or damaged
/// gets a warning. Throws InputError, with no file named, if the file itself is damaged.
ModelData ReadObjModel(const ModelSource& source, const std::string& folder, std::vector<std::string>& warnings);

/// One material for each that the file names, and a default one at the end, with their images.
void ReadObjMaterials(const ObjFile& file, const std::string& encoding, ModelFolder& folder, ModelData& model,
                      std::vector<std::string>& warnings);

}  // namespace butai::assets
