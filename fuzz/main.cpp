#include <cstddef>
#include <cstdint>

#include "parsers.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  butai::fuzz::Feed(BUTAI_PARSER, {reinterpret_cast<const char*>(data), size});
  return 0;
}
