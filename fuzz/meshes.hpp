// Each reads a level, builds it and makes its picture. A form feed in text starts a second file: a.mtl or a.bin.
#pragma once

#include <string_view>

namespace butai::fuzz {

void FeedObj(std::string_view bytes);
void FeedGltf(std::string_view bytes);

}  // namespace butai::fuzz
