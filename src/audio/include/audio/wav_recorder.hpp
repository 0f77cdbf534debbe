#pragma once

#include <string>

#include "audio/device.hpp"
#include "audio/playback_controller.hpp"
#include "platform/files.hpp"

namespace butai::audio {

/// A music player for recording: the caller pulls its samples, so it needs no clock. It decodes each track whole.
class ClipMusicPlayer final : public MusicPlayer {
 public:
  explicit ClipMusicPlayer(PlaybackController::ClipFinder findClip) : findClip_(std::move(findClip)) {}

  void Start(AssetName track, bool loop, double seconds) override;
  void Stop() override { clip_ = nullptr; }
  void SetPaused(bool paused) override { isPaused_ = paused; }
  [[nodiscard]] bool IsPlaying() const override { return clip_ != nullptr && (loop_ || position_ < clip_->size()); }
  void Fill(std::span<std::int16_t> stream);

 private:
  PlaybackController::ClipFinder findClip_;
  const Clip* clip_ = nullptr;
  std::size_t position_ = 0;
  bool loop_ = false;
  bool isPaused_ = false;
};

/// Writes a game's sound as a WAV file, in which tick n begins after exactly n tick lengths. Failures throw InputError.
class WavRecorder {
 public:
  explicit WavRecorder(const std::string& path) : path_(path), file_(path) {}

  /// Adds one tick's length. Each tick must be given, in order.
  void Record(const detail::SoundFrame& now);
  void Finish();

 private:
  std::string path_;
  platform::OutputFile file_;
  Device device_{Device::Use::Decoding};
  PlaybackController::ClipFinder findClip_ = [this](AssetName name) { return device_.FindClip(name); };
  ClipMusicPlayer musicPlayer_{findClip_};
  PlaybackController playback_{findClip_, musicPlayer_};
  Clip recorded_;
};

/// The bytes of a 16-bit stereo WAV file. It is written by hand because SDL only reads WAV.
std::string EncodeWav(const Clip& clip);

}  // namespace butai::audio
