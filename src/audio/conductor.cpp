#include "audio/conductor.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "placing.hpp"

namespace butai::audio {
namespace {

Gains Scaled(Gains gains, float by) { return {gains.left * by, gains.right * by}; }

// How far a fade of `length` seconds gets in `seconds`.
float FadeStep(float seconds, float length) { return length > 0 ? seconds / length : 1; }

}  // namespace

void Conductor::Play(const detail::SoundFrame& now, float delay) {
  // Loading takes time, and the mixer must not wait for it.
  const std::vector<Placed> cues = LoudestFirst(now.cues, now, lastCue_);
  const std::vector<Placed> loops = LoudestFirst(now.loops, now, 0);
  const float musicGain = FollowTune(now);
  if (std::exchange(isHalted_, false)) deck_.SetPaused(false);
  lastCue_ = now.lastCue;
  tick_ = now.tick;

  const std::scoped_lock lock(mixerLock_);
  mixer_.isHalted = false;
  mixer_.musicGain = musicGain;
  FollowCues(now);
  StartCues(cues, delay);
  SetCueGains(now.effectsVolume);
  FollowLoops(std::span(loops).first(std::min(loops.size(), kMostLoops)), now.effectsVolume);
}

void Conductor::Pause() {
  if (std::exchange(isHalted_, true)) return;
  deck_.SetPaused(true);
  const std::scoped_lock lock(mixerLock_);
  mixer_.isHalted = true;
}

void Conductor::JumpTo(const detail::SoundFrame& now) {
  Pause();
  lastCue_ = now.lastCue;
  tick_ = now.tick;
  hasJumped_ = true;
  sounding_.clear();
  const std::scoped_lock lock(mixerLock_);
  mixer_.voices.clear();
}

void Conductor::Mix(std::span<std::int16_t> stream) {
  const std::scoped_lock lock(mixerLock_);
  mixer_.Mix(stream);
}

// Leaves out what can't be played or is out of range.
std::vector<Conductor::Placed> Conductor::LoudestFirst(const std::vector<detail::SoundSource>& sources,
                                                       const detail::SoundFrame& now, std::uint64_t afterId) {
  std::vector<Placed> placed;
  for (const detail::SoundSource& source : sources) {
    if (source.id <= afterId) continue;
    const Placed one{source, clips_(source.sound), GainsOf(source, now.camera)};
    if (one.clip != nullptr && one.gains.Loudness() > 0) placed.push_back(one);
  }
  std::sort(placed.begin(), placed.end(), [](const Placed& a, const Placed& b) {
    return std::pair(-a.gains.Loudness(), a.source.id) < std::pair(-b.gains.Loudness(), b.source.id);
  });
  return placed;
}

void Conductor::StartTune(const detail::SoundFrame& now, double seconds, float level) {
  tune_ = now.music;
  tuneLevel_ = level;
  deck_.Stop();
  {
    // Gliding from the gain of the tune before would let out a burst of this one.
    const std::scoped_lock lock(mixerLock_);
    mixer_.musicGain = mixer_.earlierMusicGain = level * tune_.volume * now.musicVolume;
  }
  if (!tune_.name.IsEmpty()) deck_.Start(tune_.name, tune_.loop, seconds);
}

// Returns the music's gain.
float Conductor::FollowTune(const detail::SoundFrame& now) {
  const detail::MusicState& wanted = now.music;
  const float passed = now.tick != tick_ ? now.tickLength : 0;
  const auto isWanted = [&] { return wanted.name == tune_.name && wanted.firstTick == tune_.firstTick; };
  if (std::exchange(hasJumped_, false)) {
    StartTune(now, static_cast<double>(now.tick - wanted.firstTick) * now.tickLength, 1);
  } else if (!isWanted() && (passed > 0 || wanted.fade == 0)) {
    // A fade waits for a tick, or the tune would begin unheard while the first frame loads its models.
    tuneLevel_ -= FadeStep(passed, wanted.name.IsEmpty() ? wanted.fade : wanted.fade / 2);
    if (tuneLevel_ <= 0 || !deck_.IsPlaying()) StartTune(now, 0, wanted.fade > 0 ? 0 : 1);
  }
  if (isWanted()) {
    tune_.volume = wanted.volume;
    tuneLevel_ = std::min(1.0f, tuneLevel_ + FadeStep(passed, wanted.fade / 2));
  }
  return tuneLevel_ * tune_.volume * now.musicVolume;
}

// A cue keeps to its place as the camera moves. One that outlasts its scene stays as it last sounded.
void Conductor::FollowCues(const detail::SoundFrame& now) {
  std::erase_if(sounding_, [&](const Placed& cue) {
    return std::none_of(mixer_.voices.begin(), mixer_.voices.end(),
                        [&](const Voice& voice) { return !voice.loops && voice.id == cue.source.id; });
  });
  const bool isNewScene = std::exchange(scene_, now.scene) != now.scene;
  for (Placed& cue : sounding_) {
    if (isNewScene) cue.source.position.reset();
    if (cue.source.position) cue.gains = GainsOf(cue.source, now.camera);
  }
}

void Conductor::StartCues(const std::vector<Placed>& cues, float delay) {
  std::vector<const Clip*> started;
  for (const Placed& cue : cues) {
    if (std::cmp_greater_equal(std::count(started.begin(), started.end(), cue.clip), kMostAlike)) continue;
    if (sounding_.size() == kMostCues) {
      // Of equals, the oldest makes way.
      const auto faintest = std::min_element(sounding_.begin(), sounding_.end(), [](const Placed& a, const Placed& b) {
        return a.gains.Loudness() < b.gains.Loudness();
      });
      if (faintest->gains.Loudness() > cue.gains.Loudness() || started.size() == kMostCues) return;
      sounding_.erase(faintest);
    }
    started.push_back(cue.clip);
    sounding_.push_back(cue);
    mixer_.voices.push_back({.clip = cue.clip,
                             .id = cue.source.id,
                             .pitch = cue.source.pitch,
                             .delay = static_cast<std::size_t>(std::lround(delay * kSampleRate))});
  }
}

void Conductor::SetCueGains(float volume) {
  for (Voice& voice : mixer_.voices) {
    if (voice.loops) continue;
    const auto cue =
        std::find_if(sounding_.begin(), sounding_.end(), [&](const Placed& p) { return p.source.id == voice.id; });
    voice.isEnding = cue == sounding_.end();
    voice.wanted = voice.isEnding ? Gains{} : Scaled(cue->gains, volume);
    if (voice.at == 0) voice.gains = voice.wanted;  // a blow must not be softened by gliding in
  }
}

void Conductor::FollowLoops(std::span<const Placed> loops, float volume) {
  for (Voice& voice : mixer_.voices) {
    if (voice.loops) voice.isEnding = true;
  }
  for (const Placed& loop : loops) {
    auto voice = std::find_if(mixer_.voices.begin(), mixer_.voices.end(), [&](const Voice& other) {
      return other.loops && other.id == loop.source.id && other.clip == loop.clip;
    });
    if (voice == mixer_.voices.end()) {
      voice = mixer_.voices.insert(voice, {.clip = loop.clip, .id = loop.source.id, .loops = true});
    }
    voice->isEnding = false;
    voice->pitch = loop.source.pitch;
    voice->wanted = Scaled(loop.gains, volume);
  }
}

}  // namespace butai::audio
