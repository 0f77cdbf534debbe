// Sound effects and music, from WAV and Ogg Vorbis files. The stage only says what should sound, and Run plays it.
#pragma once

#include <cstdint>

#include "butai/draw/asset_name.hpp"
#include "butai/stage/stage.hpp"

namespace butai {

struct SoundOptions {
  /// 1 is as loud as the file.
  float volume = 1;
  /// 2 is an octave higher and twice as fast.
  float pitch = 1;
  /// How far a sound with a position carries, in metres. At infinity it has a side, but never grows fainter.
  float range = 30;
};

struct MusicOptions {
  float volume = 1;
  /// The seconds in which the music before fades out and this one then fades in.
  float fade = 1;
  bool loop = true;
};

/// A component: a sound that repeats at its object while that is enabled and the game is not paused.
/// Any field may change as it plays.
struct SoundLoop {
  AssetName sound{};
  SoundOptions options{};
  bool enabled = true;
};

/// The volumes that a player sets. Master scales the other two.
enum class AudioBus : std::uint8_t { Master, Effects, Music };

/// A stage's sound. Make one where you need it, and don't keep it: `Audio(*this).PlayAt("hit.wav", Position())`.
class Audio {
 public:
  explicit Audio(Stage& stage) : stage_(stage) {}
  explicit Audio(const StageMember& member) : stage_(member.GetStage()) {}

  /// Plays a sound once, in both ears alike. Not from OnDraw.
  void Play(AssetName sound, const SoundOptions& options = {});
  /// Plays a sound once, on the side and at the distance of a place in the world.
  void PlayAt(AssetName sound, Vec3 position, const SoundOptions& options = {});

  /// Changes the music, which lasts through scenes and pauses. Asking for the present music only sets its volume.
  void PlayMusic(AssetName music, const MusicOptions& options = {});
  void StopMusic(float fade = 1);

  /// From 0 to 1, and 1 at first. It is the player's setting, and part of the save.
  void SetVolume(AudioBus bus, float volume);
  [[nodiscard]] float Volume(AudioBus bus) const;

 private:
  Stage& stage_;
};

}  // namespace butai
