// Models that show only some of a file's nodes.
#pragma once

#include <memory>
#include <string>

#include "assets/model_data.hpp"
#include "assets/model_source.hpp"

namespace butai::assets {

void RemoveCollisionOnlyParts(ModelData& model);

/// The file's name, followed by what tells this section from others.
std::string SectionName(const Section& section);
/// A section has no clips. That of a placeholder is the placeholder.
std::shared_ptr<const ModelData> CutSection(std::shared_ptr<const ModelData> whole, const Section& section);

}  // namespace butai::assets
