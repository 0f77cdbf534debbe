// The little that is read by hand from a sound file's container. docs/sound.md promises a warning for a file that is
// cut short or damaged, but the decoders play what is left of one and report nothing. SDL's strict mode is no help: it
// also refuses whole files that were written to a pipe. stb_vorbis and SDL_mixer don't report bad checksums.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace butai::audio {

/// Checks that the bytes are a whole WAV or Ogg Vorbis file at a usable rate. Throws InputError, naming `file`.
void CheckSoundFile(std::string_view bytes, const std::string& file);

/// A range of frames. `end` is not part of it.
struct LoopPoints {
  std::size_t start = 0;
  std::size_t end = 0;
};

/// The loop in the "smpl" chunk of a WAV file that has `frames` frames. Released games may rely on it, because
/// SDL_mixer's own WAV player follows it; but neither library gives it to a caller.
std::optional<LoopPoints> FindWavLoop(std::string_view wav, std::size_t frames);

}  // namespace butai::audio
