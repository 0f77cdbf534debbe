#include "audio/playback_controller.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "spatialization.hpp"

namespace butai::audio {
namespace {

Gains Scaled(Gains gains, float by) { return {gains.left * by, gains.right * by}; }

// How far a fade of `length` seconds gets in `seconds`.
float FadeStep(float seconds, float length) { return length > 0 ? seconds / length : 1; }

}  // namespace

void PlaybackController::Play(const detail::SoundFrame& now, float delay) {
  // Loading takes time, and the mixer must not wait for it.
  const std::vector<ActiveSound> effects = LoudestFirst(now.cues, now, lastEffectId_);
  const std::vector<ActiveSound> loops = LoudestFirst(now.loops, now, 0);
  const float musicGain = UpdateMusic(now);
  if (std::exchange(isPaused_, false)) musicPlayer_.SetPaused(false);
  lastEffectId_ = now.lastCue;
  tick_ = now.tick;

  const std::scoped_lock lock(mixerLock_);
  mixer_.isPaused = false;
  mixer_.musicGain = musicGain;
  UpdateEffects(now);
  StartEffects(effects, delay);
  SetEffectGains(now.effectsVolume);
  UpdateLoops(std::span(loops).first(std::min(loops.size(), kMaxLoops)), now.effectsVolume);
}

void PlaybackController::Pause() {
  if (std::exchange(isPaused_, true)) return;
  musicPlayer_.SetPaused(true);
  const std::scoped_lock lock(mixerLock_);
  mixer_.isPaused = true;
}

void PlaybackController::JumpTo(const detail::SoundFrame& now) {
  Pause();
  lastEffectId_ = now.lastCue;
  tick_ = now.tick;
  hasJumped_ = true;
  activeEffects_.clear();
  const std::scoped_lock lock(mixerLock_);
  mixer_.voices.clear();
}

void PlaybackController::Mix(std::span<std::int16_t> stream) {
  const std::scoped_lock lock(mixerLock_);
  mixer_.Mix(stream);
}

// Leaves out what can't be played or is out of range.
std::vector<PlaybackController::ActiveSound> PlaybackController::LoudestFirst(
    const std::vector<detail::SoundSource>& sources, const detail::SoundFrame& now, std::uint64_t afterId) {
  std::vector<ActiveSound> audible;
  for (const detail::SoundSource& source : sources) {
    if (source.id <= afterId) continue;
    const ActiveSound sound{source, findClip_(source.sound), GainsOf(source, now.camera)};
    if (sound.clip != nullptr && sound.gains.Loudness() > 0) audible.push_back(sound);
  }
  std::sort(audible.begin(), audible.end(), [](const ActiveSound& a, const ActiveSound& b) {
    return std::pair(-a.gains.Loudness(), a.source.id) < std::pair(-b.gains.Loudness(), b.source.id);
  });
  return audible;
}

void PlaybackController::StartTrack(const detail::SoundFrame& now, std::int64_t startTick, float level) {
  track_ = now.music;
  startTicks_[{track_.name, track_.firstTick}] = startTick;
  fadeLevel_ = level;
  musicPlayer_.Stop();
  {
    // No ramp from the previous track's gain, or the new track would start with a loud burst.
    const std::scoped_lock lock(mixerLock_);
    mixer_.musicGain = mixer_.previousMusicGain = level * track_.volume * now.musicVolume;
  }
  const double seconds = static_cast<double>(now.tick - startTick) * now.tickLength;
  if (!track_.name.IsEmpty()) musicPlayer_.Start(track_.name, track_.loop, seconds);
}

// Returns the music's gain.
float PlaybackController::UpdateMusic(const detail::SoundFrame& now) {
  const detail::MusicState& wanted = now.music;
  const float passed = now.tick != tick_ ? now.tickLength : 0;
  const auto isWanted = [&] { return wanted.name == track_.name && wanted.firstTick == track_.firstTick; };
  if (std::exchange(hasJumped_, false)) {
    const auto started = startTicks_.find({wanted.name, wanted.firstTick});
    StartTrack(now, std::min(started != startTicks_.end() ? started->second : wanted.firstTick, now.tick), 1);
  } else if (!isWanted() && (passed > 0 || wanted.fade == 0)) {
    // A fade waits for a tick. Otherwise the track would run in silence while the first frame loads its models.
    fadeLevel_ -= FadeStep(passed, wanted.name.IsEmpty() ? wanted.fade : wanted.fade / 2);
    if (fadeLevel_ <= 0 || !musicPlayer_.IsPlaying()) StartTrack(now, now.tick, wanted.fade > 0 ? 0 : 1);
  }
  if (isWanted()) {
    track_.volume = wanted.volume;
    fadeLevel_ = std::min(1.0f, fadeLevel_ + FadeStep(passed, wanted.fade / 2));
  }
  return fadeLevel_ * track_.volume * now.musicVolume;
}

// An effect stays at its position as the camera moves. After a scene change it keeps its last gains.
void PlaybackController::UpdateEffects(const detail::SoundFrame& now) {
  std::erase_if(activeEffects_, [&](const ActiveSound& effect) {
    return std::none_of(mixer_.voices.begin(), mixer_.voices.end(),
                        [&](const Voice& voice) { return !voice.loops && voice.id == effect.source.id; });
  });
  const bool isNewScene = std::exchange(scene_, now.scene) != now.scene;
  for (ActiveSound& effect : activeEffects_) {
    if (isNewScene) effect.source.position.reset();
    if (effect.source.position) effect.gains = GainsOf(effect.source, now.camera);
  }
}

void PlaybackController::StartEffects(const std::vector<ActiveSound>& effects, float delay) {
  std::vector<const Clip*> started;
  for (const ActiveSound& effect : effects) {
    if (std::cmp_greater_equal(std::count(started.begin(), started.end(), effect.clip), kMaxStartsPerTick)) continue;
    if (activeEffects_.size() == kMaxEffects) {
      // Steal the voice of the quietest effect, or of the oldest if several are equal.
      const auto quietest = std::min_element(
          activeEffects_.begin(), activeEffects_.end(),
          [](const ActiveSound& a, const ActiveSound& b) { return a.gains.Loudness() < b.gains.Loudness(); });
      if (quietest->gains.Loudness() > effect.gains.Loudness() || started.size() == kMaxEffects) return;
      activeEffects_.erase(quietest);
    }
    started.push_back(effect.clip);
    activeEffects_.push_back(effect);
    mixer_.voices.push_back({.clip = effect.clip,
                             .id = effect.source.id,
                             .pitch = effect.source.pitch,
                             .delay = static_cast<std::size_t>(std::lround(delay * kSampleRate))});
  }
}

void PlaybackController::SetEffectGains(float volume) {
  for (Voice& voice : mixer_.voices) {
    if (voice.loops) continue;
    const auto effect = std::find_if(activeEffects_.begin(), activeEffects_.end(),
                                     [&](const ActiveSound& p) { return p.source.id == voice.id; });
    voice.isEnding = effect == activeEffects_.end();
    voice.targetGains = voice.isEnding ? Gains{} : Scaled(effect->gains, volume);
    if (voice.position == 0) voice.gains = voice.targetGains;  // no ramp, which would soften the attack
  }
}

void PlaybackController::UpdateLoops(std::span<const ActiveSound> loops, float volume) {
  for (Voice& voice : mixer_.voices) {
    if (voice.loops) voice.isEnding = true;
  }
  for (const ActiveSound& loop : loops) {
    auto voice = std::find_if(mixer_.voices.begin(), mixer_.voices.end(), [&](const Voice& other) {
      return other.loops && other.id == loop.source.id && other.clip == loop.clip;
    });
    if (voice == mixer_.voices.end()) {
      voice = mixer_.voices.insert(voice, {.clip = loop.clip, .id = loop.source.id, .loops = true});
    }
    voice->isEnding = false;
    voice->pitch = loop.source.pitch;
    voice->targetGains = Scaled(loop.gains, volume);
  }
}

}  // namespace butai::audio
