#pragma once

#include "draw/sound_frame.hpp"
#include "world/system.hpp"

namespace butai::detail {

struct SoundState {
  std::int64_t cueTick = 0;
  std::uint64_t cueScene = 0;
  std::vector<SoundSource> cues;
  std::uint64_t lastCue = 0;
  MusicState music;
};

// Remembers what should be sounding. It describes nothing, so adding a sound to a game changes no hash and spoils no
// replay.
class SoundSystem final : public StatefulSystem<SoundState> {
 public:
  explicit SoundSystem(Engine& engine) : StatefulSystem(engine, "sound") {}
};

// Fills `into`, whose memory is used again.
void FillSoundFrame(const Stage& stage, SoundFrame& into);

}  // namespace butai::detail
