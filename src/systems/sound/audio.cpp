#include "butai/stage/audio.hpp"

#include <algorithm>
#include <cmath>

#include "butai/stage/save_data.hpp"
#include "draw/sound_frame.hpp"
#include "save/saved.hpp"
#include "sound/sound_system.hpp"
#include "world/engine.hpp"

namespace butai {
namespace {

constexpr float kMaxVolume = 4;
constexpr float kMaxPitch = 8;
constexpr float kMaxFadeSeconds = 3600;
constexpr std::string_view kVolumeKeys[] = {"butai.volume.master", "butai.volume.effects", "butai.volume.music"};

float VolumeOf(const Stage& stage, AudioBus bus) {
  const auto* saved = std::get_if<double>(detail::FindSaved(stage, kVolumeKeys[static_cast<int>(bus)]));
  return saved != nullptr ? static_cast<float>(std::clamp(*saved, 0.0, 1.0)) : 1;
}

// A mistake in a sound's numbers should spoil only that sound. It must not stop the game, or be painfully loud.
float ClampOrLow(float value, float low, float high) { return std::isnan(value) ? low : std::clamp(value, low, high); }

detail::SoundSource SourceOf(std::uint64_t id, AssetName sound, const SoundOptions& options, std::optional<Vec3> at) {
  const float volume = !at || IsFinite(*at) ? ClampOrLow(options.volume, 0, kMaxVolume) : 0;
  return {id, sound, volume, ClampOrLow(options.pitch, 1 / kMaxPitch, kMaxPitch), ClampOrLow(options.range, 0, 1e30f),
          at};
}

// A position in a scene that has ended has no meaning for the camera of the next.
void ClearPositions(std::vector<detail::SoundSource>& cues) {
  for (detail::SoundSource& cue : cues) cue.position.reset();
}

void AddCue(Stage& stage, AssetName sound, const SoundOptions& options, std::optional<Vec3> at) {
  if (sound.IsEmpty()) return;
  auto& state = detail::SystemOf<detail::SoundSystem>(stage).GetState();
  if (std::exchange(state.cueTick, stage.TickCount()) != stage.TickCount()) state.cues.clear();
  const std::uint64_t scene = detail::Access::EngineOf(stage).world.sceneSerial;
  if (std::exchange(state.cueScene, scene) != scene) ClearPositions(state.cues);
  state.cues.push_back(SourceOf(++state.lastCue, sound, options, at));
}

void ListLoops(const detail::World& world, std::vector<detail::SoundSource>& loops) {
  const std::uint32_t pool = detail::StoredTypeOf<SoundLoop>().index;
  if (pool >= world.pools.size() || world.pools[pool].Type() == nullptr) return;
  const auto components = world.Pool<SoundLoop>();
  for (const detail::ObjectKey key : world.order) {
    const SoundLoop* loop = components.Find(key.slot);
    if (loop == nullptr || !loop->enabled || loop->sound.IsEmpty() || !world.IsActive(key.slot)) continue;
    if (world.isPaused && !world.IsUnpausable(key.id)) continue;
    loops.push_back(SourceOf(key.id, loop->sound, loop->options, world.WorldTransform(key.slot).position));
  }
}

}  // namespace

void Audio::Play(AssetName sound, const SoundOptions& options) { AddCue(stage_, sound, options, std::nullopt); }

void Audio::PlayAt(AssetName sound, Vec3 position, const SoundOptions& options) {
  AddCue(stage_, sound, options, position);
}

void Audio::PlayMusic(AssetName music, const MusicOptions& options) {
  detail::MusicState& state = detail::SystemOf<detail::SoundSystem>(stage_).GetState().music;
  if (state.name != music) {
    state = {.name = music,
             .fade = ClampOrLow(options.fade, 0, kMaxFadeSeconds),
             .loop = options.loop,
             .firstTick = stage_.TickCount()};
  }
  state.volume = ClampOrLow(options.volume, 0, kMaxVolume);
}

void Audio::StopMusic(float fade) { PlayMusic({}, {.fade = fade}); }

void Audio::SetVolume(AudioBus bus, float volume) {
  if (const float wanted = ClampOrLow(volume, 0, 1); wanted != Volume(bus)) {
    SaveData(stage_).Set(kVolumeKeys[static_cast<int>(bus)], wanted);
  }
}

float Audio::Volume(AudioBus bus) const { return VolumeOf(stage_, bus); }

void detail::FillSoundFrame(const Stage& stage, SoundFrame& into) {
  const World& world = Access::EngineOf(stage).world;
  const SoundState& state = SystemOf<SoundSystem>(stage).GetState();
  into.tick = world.tick;
  into.tickLength = world.TickLength();
  into.scene = world.sceneSerial;
  into.camera = stage.GetCamera();
  into.cues.clear();
  if (state.cueTick == world.tick) into.cues = state.cues;
  if (state.cueScene != world.sceneSerial) ClearPositions(into.cues);
  into.lastCue = state.lastCue;
  into.loops.clear();
  ListLoops(world, into.loops);
  into.music = state.music;
  into.effectsVolume = VolumeOf(stage, AudioBus::Master) * VolumeOf(stage, AudioBus::Effects);
  into.musicVolume = VolumeOf(stage, AudioBus::Master) * VolumeOf(stage, AudioBus::Music);
}

}  // namespace butai
