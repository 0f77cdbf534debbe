// In a build without the Tiled reader, a Tiled map gives a clear error.
#ifndef BUTAI_TILED
#include "formats.hpp"

namespace butai::level {
namespace {
constexpr const char* kWithoutTiled = "this build can't read Tiled maps; build Butai with -DBUTAI_TILED=ON";
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): the real one keeps the text.
std::unique_ptr<Document> ParseXml(std::string /*text*/, const std::string& file) {
  throw InputError({file}, kWithoutTiled);
}

void ReadTiled(ReadContext& /*context*/, Node root) { root.Fail(kWithoutTiled); }

}  // namespace butai::level
#endif
