// The little that is read by hand from a sound file's container. docs/sound.md promises a warning for a file that is
// cut short or damaged, but the decoders play what is left of one and report nothing. SDL's strict mode is no help: it
// also refuses whole files that were written to a pipe. stb_vorbis and SDL_mixer don't report bad checksums.
#pragma once

#include <string>
#include <string_view>

namespace butai::audio {

/// Checks that the bytes are a whole WAV or Ogg Vorbis file at a usable rate. Throws InputError, naming `file`.
void CheckSoundFile(std::string_view bytes, const std::string& file);

}  // namespace butai::audio
