#pragma once

#include "assets/model_data.hpp"

namespace butai::assets {

/// Makes a blended material opaque if neither its colour, its image nor its vertices let anything through. Importers
/// often mark every material as blended, and blending costs several passes.
void MarkOpaqueMaterials(ModelData& model);

}  // namespace butai::assets
