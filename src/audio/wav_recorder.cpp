#include "audio/wav_recorder.hpp"

#include <cmath>

namespace butai::audio {

void ClipMusicPlayer::Start(AssetName track, bool loop, double seconds) {
  clip_ = findClip_(track);
  if (clip_ != nullptr && clip_->empty()) clip_ = nullptr;
  loop_ = loop;
  position_ = 2 * static_cast<std::size_t>(std::llround(seconds * kSampleRate));
}

void ClipMusicPlayer::Fill(std::span<std::int16_t> stream) {
  for (std::int16_t& sample : stream)
    sample = IsPlaying() && !isPaused_ ? (*clip_)[position_++ % clip_->size()] : std::int16_t{0};
}

void WavRecorder::Record(const detail::SoundFrame& now) {
  constexpr std::int64_t kMaxFrames = std::int64_t{kSampleRate} * 3600;
  const std::int64_t frames = (now.tick + 1) * kSampleRate / std::llround(1 / now.tickLength);
  if (frames > kMaxFrames) throw InputError({path_}, "the sound would pass the limit of an hour");
  const std::size_t before = recorded_.size();
  recorded_.resize(2 * static_cast<std::size_t>(frames));
  const std::span<std::int16_t> stream = std::span(recorded_).subspan(before);
  playback_.Play(now, 0);
  musicPlayer_.Fill(stream);
  playback_.Mix(stream);
}

void WavRecorder::Finish() {
  file_.Write(EncodeWav(recorded_));
  file_.Commit();
}

std::string EncodeWav(const Clip& clip) {
  std::string bytes;
  bytes.reserve(44 + 2 * clip.size());
  const auto number = [&](std::size_t value, int size) {
    for (; size > 0; --size, value >>= 8) bytes += static_cast<char>(value & 0xFF);
  };
  bytes += "RIFF";
  number(36 + 2 * clip.size(), 4);
  bytes += "WAVEfmt ";
  number(16, 4);
  number(1, 2);  // PCM
  number(2, 2);  // channels
  number(kSampleRate, 4);
  number(std::size_t{kSampleRate} * 4, 4);  // bytes a second
  number(4, 2);                             // bytes a frame
  number(16, 2);                            // bits a sample
  bytes += "data";
  number(2 * clip.size(), 4);
  for (const std::int16_t sample : clip) number(static_cast<std::uint16_t>(sample), 2);
  return bytes;
}

}  // namespace butai::audio
