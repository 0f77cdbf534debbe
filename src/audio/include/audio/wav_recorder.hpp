#pragma once

#include <string>

#include "audio/conductor.hpp"
#include "audio/device.hpp"
#include "platform/files.hpp"

namespace butai::audio {

/// A deck that is asked for its sound, and so needs no clock. It holds each tune decoded.
class ClipMusicPlayer final : public MusicPlayer {
 public:
  explicit ClipMusicPlayer(Conductor::Clips clips) : clips_(std::move(clips)) {}

  void Start(AssetName tune, bool loop, double seconds) override;
  void Stop() override { clip_ = nullptr; }
  void SetPaused(bool paused) override { isPaused_ = paused; }
  [[nodiscard]] bool IsPlaying() const override { return clip_ != nullptr && (loop_ || at_ < clip_->size()); }
  void Fill(std::span<std::int16_t> stream);

 private:
  Conductor::Clips clips_;
  const Clip* clip_ = nullptr;
  std::size_t at_ = 0;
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
  Conductor::Clips clips_ = [this](AssetName name) { return device_.FindClip(name); };
  ClipMusicPlayer deck_{clips_};
  Conductor conductor_{clips_, deck_};
  Clip recorded_;
};

std::string EncodeWav(const Clip& clip);

}  // namespace butai::audio
