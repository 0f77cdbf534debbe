#pragma once

#include "audio/mixer.hpp"
#include "stage/sound/soundscape.hpp"

namespace butai::audio {

/// How loud a source is in each ear of the camera.
Gains GainsOf(const detail::SoundSource& source, const Camera& camera);

}  // namespace butai::audio
