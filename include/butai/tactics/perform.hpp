#pragma once

#include <string_view>

#include "butai/bt/tree.hpp"
#include "butai/stage/stage.hpp"

namespace butai::tactics {

/// Makes one move of the object's Fighter; call it in every tick. It waits for another move, a stagger or a fall to
/// end, requests the move, and succeeds when that is over. It fails if a blow cuts the move short, or if the move can't
/// start, as in its cooldown.
bt::Result Perform(StageMember& self, std::string_view move);

}  // namespace butai::tactics
