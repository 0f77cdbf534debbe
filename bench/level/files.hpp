// Seeded level files of any size.
#pragma once

#include <string>
#include <vector>

namespace butai::bench {

struct Format {
  const char* name;
  const char* file;
  /// Takes a grid's side, or a number of objects.
  std::string (*write)(int size);
};

extern const std::vector<Format> kGridFormats;
extern const std::vector<Format> kObjectFormats;

}  // namespace butai::bench
