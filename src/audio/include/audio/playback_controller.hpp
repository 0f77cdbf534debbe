#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <span>
#include <vector>

#include "audio/audio_sink.hpp"
#include "audio/mixer.hpp"
#include "audio/music_player.hpp"

namespace butai::audio {

/// Updates the mixer and the music player from each SoundFrame. It has no clock: fades count the game's ticks.
class PlaybackController final : public AudioSink {
 public:
  /// Null for a sound that can't be played.
  using ClipFinder = std::function<const Clip*(AssetName name)>;

  static constexpr std::size_t kMaxEffects = 48;
  static constexpr std::size_t kMaxLoops = 16;
  /// How many times one tick may start the same sound. More would only make it louder.
  static constexpr std::size_t kMaxStartsPerTick = 3;

  PlaybackController(ClipFinder findClip, MusicPlayer& musicPlayer)
      : findClip_(std::move(findClip)), musicPlayer_(musicPlayer) {}

  void Play(const detail::SoundFrame& now, float delay) override;
  void Pause() override;
  void JumpTo(const detail::SoundFrame& now) override;
  /// Takes a buffer that the music player has filled. Any thread may call it.
  void Mix(std::span<std::int16_t> stream);

 private:
  struct ActiveSound {
    detail::SoundSource source;
    const Clip* clip;
    Gains gains;
  };

  std::vector<ActiveSound> LoudestFirst(const std::vector<detail::SoundSource>& sources, const detail::SoundFrame& now,
                                        std::uint64_t afterId);
  void StartTrack(const detail::SoundFrame& now, std::int64_t startTick, float level);
  float UpdateMusic(const detail::SoundFrame& now);
  void UpdateEffects(const detail::SoundFrame& now);
  void StartEffects(const std::vector<ActiveSound>& effects, float delay);
  void SetEffectGains(float volume);
  void UpdateLoops(std::span<const ActiveSound> loops, float volume);

  ClipFinder findClip_;
  MusicPlayer& musicPlayer_;
  // Never held during a call to the music player. That takes the device's lock, under which Mix runs: a deadlock.
  std::mutex mixerLock_;
  Mixer mixer_;

  std::vector<ActiveSound> activeEffects_;  // The effects that have a voice in the mixer.
  std::uint64_t lastEffectId_ = 0;
  std::uint64_t scene_ = 0;
  std::int64_t tick_ = 0;
  bool isPaused_ = false;
  bool hasJumped_ = false;

  detail::MusicState track_;  // The track that the music player has now.
  float fadeLevel_ = 0;
  // By a track's name and the tick that asked for it: the tick when it began, after the one before had faded out.
  std::map<std::pair<AssetName, std::int64_t>, std::int64_t> startTicks_;
};

}  // namespace butai::audio
