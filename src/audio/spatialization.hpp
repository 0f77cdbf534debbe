#pragma once

#include "audio/mixer.hpp"
#include "draw/sound_frame.hpp"

namespace butai::audio {

/// A source's left and right gains, from distance attenuation and panning. The camera is the listener.
Gains GainsOf(const detail::SoundSource& source, const Camera& camera);

}  // namespace butai::audio
