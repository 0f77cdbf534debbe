// Seeded level files of any size.
#pragma once

#include <string>
#include <vector>

namespace butai::bench {

struct Format {
  const char* name;
  const char* file;
  /// Takes a grid's side, or a number of objects or triangles.
  std::string (*write)(int size);
};

extern const std::vector<Format> kGridFormats;
extern const std::vector<Format> kObjectFormats;
extern const std::vector<Format> kMeshFormats;

}  // namespace butai::bench
