#include "music_stream.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <numeric>
#include <utility>

#include "sound_file.hpp"

namespace butai::audio {
namespace {

// Streamed by SDL_mixer. Its WAV player knows fewer formats than SDL does and seeks only to whole seconds, so this is
// for Ogg, and for the few WAV files that only it can read, such as those of 64-bit samples.
class MixerStream final : public MusicStream {
 public:
  explicit MixerStream(SoundFile file) : file_(std::move(file)) {}

  void Start(bool loop, double seconds) override {
    const double length = Mix_MusicDuration(music_.get());
    if (!(length > 0) || (!loop && seconds >= length)) return;
    // Both are negative unless the file has loop tags.
    const double loopStart = Mix_GetMusicLoopStartTime(music_.get()), loopEnd = Mix_GetMusicLoopEndTime(music_.get());
    const bool hasLoop = loopStart >= 0 && loopEnd > loopStart;
    const double start = hasLoop ? loopStart : 0, end = hasLoop ? loopEnd : length;
    if (loop && seconds >= end) seconds = start + std::fmod(seconds - start, end - start);
    constexpr double kRoundingMargin = 1e-6;  // the decoders round a time down to a frame
    const int repeats = loop ? -1 : 1;
    // From the beginning, if the decoder can't seek.
    if (Mix_FadeInMusicPos(music_.get(), repeats, 0, seconds + kRoundingMargin) != 0)
      Mix_PlayMusic(music_.get(), repeats);
  }
  void Stop() override { Mix_HaltMusic(); }
  void SetPaused(bool paused) override { paused ? Mix_PauseMusic() : Mix_ResumeMusic(); }
  [[nodiscard]] bool IsPlaying() const override { return Mix_PlayingMusic() != 0; }

 private:
  SoundFile file_;
  MixerMusic music_ = file_.OpenMusic();
};

// Plays the samples from SDL's WAV decoder, which is the one that effects use. The device's thread calls Fill only
// while it is hooked, and Mix_HookMusic waits for that thread, so there is no lock.
class WavStream final : public MusicStream {
 public:
  WavStream(const SoundFile& file, WavSamples wav)
      : wav_(std::move(wav)),
        converter_(
            SDL_NewAudioStream(wav_.spec.format, wav_.spec.channels, wav_.spec.freq, AUDIO_S16SYS, 2, kSampleRate),
            SDL_FreeAudioStream) {
    if (!converter_) file.ThrowDecodeError();
  }

  void Start(bool loop, double seconds) override {
    if (wav_.frames == 0) return;
    SDL_AudioStreamClear(converter_.get());
    loops_ = loop;
    end_ = loop ? wav_.loop.end : wav_.frames;
    auto frame = static_cast<std::uint64_t>(std::llround(seconds * wav_.spec.freq));
    if (loop && frame >= end_) frame = wav_.loop.start + (frame - wav_.loop.start) % (end_ - wav_.loop.start);
    if (frame >= end_) return;
    position_ = static_cast<std::size_t>(frame);
    isPlaying_ = true;
    SetPaused(false);
  }
  void Stop() override {
    SetPaused(true);
    isPlaying_ = false;
  }
  void SetPaused(bool paused) override {
    const auto fill = [](void* self, Uint8* buffer, int size) { static_cast<WavStream*>(self)->Fill(buffer, size); };
    Mix_HookMusic(paused || !isPlaying_ ? nullptr : +fill, this);
  }
  [[nodiscard]] bool IsPlaying() const override { return isPlaying_; }

 private:
  // SDL's resampler rounds each block down to whole frames. A block that converts to whole frames has no drift.
  [[nodiscard]] std::size_t BlockFrames() const {
    constexpr std::size_t kMinBlockFrames = 4096;
    const auto step = static_cast<std::size_t>(wav_.spec.freq / std::gcd(wav_.spec.freq, kSampleRate));
    return (kMinBlockFrames + step - 1) / step * step;
  }

  // The buffer holds silence when it comes.
  void Fill(Uint8* buffer, int size) {
    while (SDL_AudioStreamAvailable(converter_.get()) < size && position_ < end_) {
      const std::size_t frames = std::min(BlockFrames(), end_ - position_);
      const Uint8* block = wav_.data.get() + position_ * wav_.FrameBytes();
      if (SDL_AudioStreamPut(converter_.get(), block, static_cast<int>(frames * wav_.FrameBytes())) != 0) break;
      position_ += frames;
      if (position_ == end_ && loops_) position_ = wav_.loop.start;
      if (position_ == end_) SDL_AudioStreamFlush(converter_.get());
    }
    if (SDL_AudioStreamGet(converter_.get(), buffer, size) < size) isPlaying_ = false;
  }

  WavSamples wav_;
  std::unique_ptr<SDL_AudioStream, void (*)(SDL_AudioStream*)> converter_;
  // In frames of the file.
  std::size_t position_ = 0;
  std::size_t end_ = 0;
  bool loops_ = false;
  std::atomic<bool> isPlaying_ = false;
};

}  // namespace

std::unique_ptr<MusicStream> MusicStream::Open(const std::string& name) {
  SoundFile file(name);
  if (std::optional<WavSamples> wav = file.TryLoadWav()) return std::make_unique<WavStream>(file, std::move(*wav));
  return std::make_unique<MixerStream>(std::move(file));
}

}  // namespace butai::audio
