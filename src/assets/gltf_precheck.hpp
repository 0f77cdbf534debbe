#pragma once

#include <string_view>

namespace butai::assets {

/// Refuses JSON that tinygltf would crash on before anything else could check it. Throws InputError.
void PrecheckGltf(std::string_view json);

}  // namespace butai::assets
