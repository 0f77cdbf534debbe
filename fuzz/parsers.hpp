// Every parser of Butai behind one signature, for the fuzzers and for their quick version in the tests.
#pragma once

#include <string_view>

namespace butai::fuzz {

/// Gives `bytes` to the parser that a folder of fuzz/seeds names. What follows a form feed stands for every other
/// file that the parser asks for. True if the input is accepted, and false if it is refused as it should be.
/// Throws std::logic_error for a result or an error that breaks the parser's invariants.
bool Feed(std::string_view parser, std::string_view bytes);

}  // namespace butai::fuzz
