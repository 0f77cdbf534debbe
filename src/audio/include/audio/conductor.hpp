#pragma once

#include <functional>
#include <mutex>
#include <span>
#include <vector>

#include "audio/audio_sink.hpp"
#include "audio/mixer.hpp"
#include "audio/music_player.hpp"

namespace butai::audio {

/// Keeps the mixer and the deck in step with a game. It has no clock: fades go by the game's ticks.
class Conductor final : public AudioSink {
 public:
  /// Null for a sound that can't be played.
  using Clips = std::function<const Clip*(AssetName name)>;

  static constexpr std::size_t kMostCues = 48;
  static constexpr std::size_t kMostLoops = 16;
  /// Of one sound in one tick. More would only make it louder.
  static constexpr std::size_t kMostAlike = 3;

  Conductor(Clips clips, MusicPlayer& deck) : clips_(std::move(clips)), deck_(deck) {}

  void Play(const detail::SoundFrame& now, float delay) override;
  void Pause() override;
  void JumpTo(const detail::SoundFrame& now) override;
  /// Takes a buffer that the deck has filled. Any thread may call it.
  void Mix(std::span<std::int16_t> stream);

 private:
  struct Placed {
    detail::SoundSource source;
    const Clip* clip;
    Gains gains;
  };

  std::vector<Placed> LoudestFirst(const std::vector<detail::SoundSource>& sources, const detail::SoundFrame& now,
                                   std::uint64_t afterId);
  void StartTune(const detail::SoundFrame& now, double seconds, float level);
  float FollowTune(const detail::SoundFrame& now);
  void FollowCues(const detail::SoundFrame& now);
  void StartCues(const std::vector<Placed>& cues, float delay);
  void SetCueGains(float volume);
  void FollowLoops(std::span<const Placed> loops, float volume);

  Clips clips_;
  MusicPlayer& deck_;
  std::mutex mixerLock_;  // Never held while the deck is called, which takes the lock that Mix runs under.
  Mixer mixer_;

  std::vector<Placed> sounding_;  // The cues that have voices.
  std::uint64_t lastCue_ = 0;
  std::uint64_t scene_ = 0;
  std::int64_t tick_ = 0;
  bool isHalted_ = false;
  bool hasJumped_ = false;

  detail::MusicState tune_;  // The one on the deck.
  float tuneLevel_ = 0;
};

}  // namespace butai::audio
