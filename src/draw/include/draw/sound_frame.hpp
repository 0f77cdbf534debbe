// What should be sounding at one tick, as plain data. It is for sound what a draw list is for the picture.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "butai/draw/asset_name.hpp"
#include "butai/draw/view.hpp"

namespace butai::detail {

struct SoundSource {
  // Of a cue, a number that rises with each one; of a loop, its object's id.
  std::uint64_t id = 0;
  AssetName sound{};
  float volume = 1;
  float pitch = 1;
  float range = 30;
  std::optional<Vec3> position{};
};

struct MusicState {
  AssetName name{};  // Empty for silence.
  float volume = 1;
  float fade = 0;
  bool loop = true;
  std::int64_t firstTick = 0;
};

struct SoundFrame {
  std::int64_t tick = 0;
  float tickLength = 1.0f / 60;
  std::uint64_t scene = 0;  // Differs for each scene that is built.
  Camera camera{};
  std::vector<SoundSource> cues{};  // Those of this tick, and any given since it ended.
  std::uint64_t lastCue = 0;        // The id of the latest there has been.
  std::vector<SoundSource> loops{};
  MusicState music{};
  float effectsVolume = 1;
  float musicVolume = 1;
};

}  // namespace butai::detail
