#include "butai/stage/audio.hpp"

#include <algorithm>
#include <cmath>

#include "butai/stage/save_data.hpp"
#include "draw/sound_frame.hpp"
#include "stage/engine.hpp"
#include "stage/save/saved.hpp"
#include "stage/sound/sound_system.hpp"

namespace butai {
namespace {

// It describes nothing, so adding a sound to a game changes no hash and spoils no replay.
struct SoundState {
  std::int64_t cueTick = 0;
  std::uint64_t cueScene = 0;
  std::vector<detail::SoundSource> cues;
  std::uint64_t lastCue = 0;
  detail::MusicState music;
};

constexpr std::string_view kVolumeKeys[] = {"butai.volume.master", "butai.volume.effects", "butai.volume.music"};

float VolumeOf(const Stage& stage, AudioBus bus) {
  const auto* saved = std::get_if<double>(detail::FindSaved(stage, kVolumeKeys[static_cast<int>(bus)]));
  return saved != nullptr ? static_cast<float>(std::clamp(*saved, 0.0, 1.0)) : 1;
}

// A slip in a sound's numbers should cost the sound, and not the game or the player's ears.
float Within(float value, float low, float high) { return std::isnan(value) ? low : std::clamp(value, low, high); }

detail::SoundSource SourceOf(std::uint64_t id, AssetName sound, const SoundOptions& options, std::optional<Vec3> at) {
  const float volume = !at || IsFinite(*at) ? Within(options.volume, 0, 4) : 0;
  return {id, sound, volume, Within(options.pitch, 0.125f, 8), Within(options.range, 0, 1e30f), at};
}

// A place in a scene that has ended means nothing to the camera of the next.
void ForgetPlaces(std::vector<detail::SoundSource>& cues) {
  for (detail::SoundSource& cue : cues) cue.position.reset();
}

void AddCue(Stage& stage, AssetName sound, const SoundOptions& options, std::optional<Vec3> at) {
  if (sound.IsEmpty()) return;
  auto& state = stage.GetData<SoundState>();
  if (std::exchange(state.cueTick, stage.TickCount()) != stage.TickCount()) state.cues.clear();
  const std::uint64_t scene = detail::Access::EngineOf(stage).world.sceneSerial;
  if (std::exchange(state.cueScene, scene) != scene) ForgetPlaces(state.cues);
  state.cues.push_back(SourceOf(++state.lastCue, sound, options, at));
}

void ListLoops(const detail::World& world, std::vector<detail::SoundSource>& loops) {
  const std::uint32_t pool = detail::StoredTypeOf<SoundLoop>().index;
  if (pool >= world.pools.size() || world.pools[pool].Type() == nullptr) return;
  const auto components = world.Pool<SoundLoop>();
  for (const detail::ObjectKey key : world.order) {
    const SoundLoop* loop = components.Find(key.slot);
    if (loop == nullptr || !loop->enabled || loop->sound.IsEmpty() || !world.IsActive(key.slot)) continue;
    if (world.isPaused && !detail::IsAmong(world.unpausable, key.id)) continue;
    loops.push_back(SourceOf(key.id, loop->sound, loop->options, world.WorldTransform(key.slot).position));
  }
}

}  // namespace

void Audio::Play(AssetName sound, const SoundOptions& options) { AddCue(stage_, sound, options, std::nullopt); }

void Audio::PlayAt(AssetName sound, Vec3 position, const SoundOptions& options) {
  AddCue(stage_, sound, options, position);
}

void Audio::PlayMusic(AssetName tune, const MusicOptions& options) {
  detail::MusicState& state = stage_.GetData<SoundState>().music;
  if (state.name != tune) {
    state = {
        .name = tune, .fade = Within(options.fade, 0, 3600), .loop = options.loop, .firstTick = stage_.TickCount()};
  }
  state.volume = Within(options.volume, 0, 4);
}

void Audio::StopMusic(float fade) { PlayMusic({}, {.fade = fade}); }

void Audio::SetVolume(AudioBus bus, float volume) {
  if (const float wanted = Within(volume, 0, 1); wanted != Volume(bus)) {
    SaveData(stage_).Set(kVolumeKeys[static_cast<int>(bus)], wanted);
  }
}

float Audio::Volume(AudioBus bus) const { return VolumeOf(stage_, bus); }

void detail::FillSoundFrame(const Stage& stage, SoundFrame& into) {
  static const SoundState kSilence;
  const World& world = Access::EngineOf(stage).world;
  const auto* found = stage.FindData<SoundState>();
  const SoundState& state = found != nullptr ? *found : kSilence;
  into.tick = world.tick;
  into.tickLength = world.TickLength();
  into.scene = world.sceneSerial;
  into.camera = world.camera;
  into.cues.clear();
  if (state.cueTick == world.tick) into.cues = state.cues;
  if (state.cueScene != world.sceneSerial) ForgetPlaces(into.cues);
  into.lastCue = state.lastCue;
  into.loops.clear();
  ListLoops(world, into.loops);
  into.music = state.music;
  into.effectsVolume = VolumeOf(stage, AudioBus::Master) * VolumeOf(stage, AudioBus::Effects);
  into.musicVolume = VolumeOf(stage, AudioBus::Master) * VolumeOf(stage, AudioBus::Music);
}

}  // namespace butai
