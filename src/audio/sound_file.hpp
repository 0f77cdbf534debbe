#pragma once

#include <string>
#include <string_view>

namespace butai::audio {

/// Checks that the bytes are a whole WAV or Ogg file, and gives roughly its seconds. Decoders play what is left of a
/// damaged file, and say nothing. Throws InputError, naming `file`.
double CheckSoundFile(std::string_view bytes, const std::string& file);

}  // namespace butai::audio
