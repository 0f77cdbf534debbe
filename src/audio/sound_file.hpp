// Sound files. SDL decodes WAV, and SDL_mixer decodes Ogg Vorbis. Failures throw InputError.
#pragma once

#include <SDL.h>
#include <SDL_mixer.h>

#include <memory>
#include <optional>
#include <string>

#include "audio/mixer.hpp"
#include "file_checks.hpp"

namespace butai::audio {

/// A WAV file's samples, at the file's own rate and with its own channels.
struct WavSamples {
  [[nodiscard]] std::size_t FrameBytes() const {
    return std::size_t{spec.channels} * SDL_AUDIO_BITSIZE(spec.format) / 8;
  }

  SDL_AudioSpec spec{};
  std::unique_ptr<Uint8, void (*)(Uint8*)> data{nullptr, SDL_FreeWAV};
  std::size_t frames = 0;
  /// The part that repeats when it is played in a loop.
  LoopPoints loop;
};

using MixerMusic = std::unique_ptr<Mix_Music, void (*)(Mix_Music*)>;

/// The bytes of a WAV or Ogg Vorbis file that has passed the checks of file_checks.hpp.
class SoundFile {
 public:
  explicit SoundFile(std::string name);

  /// All of it, in the mixer's format.
  [[nodiscard]] Clip Decode() const;
  /// Empty if it is not a WAV file that SDL can decode.
  [[nodiscard]] std::optional<WavSamples> TryLoadWav() const;
  /// The result reads this object's bytes as it plays.
  [[nodiscard]] MixerMusic OpenMusic() const;
  /// Throws the latest error of SDL.
  [[noreturn]] void ThrowDecodeError() const;

 private:
  [[nodiscard]] SDL_RWops* NewReader() const;
  [[nodiscard]] double Seconds() const;

  std::string name_;
  std::string bytes_;
};

}  // namespace butai::audio
