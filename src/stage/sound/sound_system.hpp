#pragma once

#include "draw/sound_frame.hpp"

namespace butai {
class Stage;
}

namespace butai::detail {

// Fills `into`, whose memory is used again.
void FillSoundFrame(const Stage& stage, SoundFrame& into);

}  // namespace butai::detail
