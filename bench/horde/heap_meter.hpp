#pragma once

#include <cstdint>

namespace bench {

/// Calls of operator new so far.
std::int64_t Allocations();
/// Bytes that operator new has given out and not got back.
std::int64_t HeapBytes();

}  // namespace bench
