// The sound device, and the files that it plays.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>

#include "audio/mixer.hpp"
#include "audio/music_player.hpp"

namespace butai::audio {

class MusicStream;

/// There may be one at a time. A file that can't be played gets one warning, and is silent from then on.
class Device final : public MusicPlayer {
 public:
  using Callback = std::function<void(std::span<std::int16_t> stream)>;

  enum class Use : std::uint8_t { Playing, Decoding };

  /// Having no hardware is no error.
  explicit Device(Use use);
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  ~Device() override;

  /// From now on `mix`, or nothing, is called from another thread with each buffer of music.
  void Connect(Callback mix);
  /// Null if it can't be played. It lasts as long as the device.
  const Clip* FindClip(AssetName name);

  void Start(AssetName track, bool loop, double seconds) override;
  void Stop() override;
  void SetPaused(bool paused) override;
  [[nodiscard]] bool IsPlaying() const override;

 private:
  Callback mix_;
  bool isOpen_ = false;
  std::map<AssetName, std::optional<Clip>> findClip_;
  std::map<AssetName, std::unique_ptr<MusicStream>> streams_;
  MusicStream* playing_ = nullptr;
};

}  // namespace butai::audio
