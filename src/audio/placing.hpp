#pragma once

#include "audio/mixer.hpp"
#include "draw/sound_frame.hpp"

namespace butai::audio {

/// How loud a source is in each ear of the camera.
Gains GainsOf(const detail::SoundSource& source, const Camera& camera);

}  // namespace butai::audio
