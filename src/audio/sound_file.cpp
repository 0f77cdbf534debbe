#include "sound_file.hpp"

#include <cstring>
#include <utility>

#include "platform/files.hpp"
#include "text/assets.hpp"

namespace butai::audio {

SoundFile::SoundFile(std::string name) : name_(std::move(name)), bytes_(text::ReadAsset(name_)) {
  CheckSoundFile(bytes_, name_);
}

SDL_RWops* SoundFile::NewReader() const { return SDL_RWFromConstMem(bytes_.data(), static_cast<int>(bytes_.size())); }

void SoundFile::ThrowDecodeError() const {
  throw InputError({name_}, std::string("the file can't be decoded: ") + SDL_GetError());
}

std::optional<WavSamples> SoundFile::TryLoadWav() const {
  WavSamples wav;
  Uint8* data = nullptr;
  Uint32 size = 0;
  if (SDL_LoadWAV_RW(NewReader(), 1, &wav.spec, &data, &size) == nullptr) return std::nullopt;
  wav.data.reset(data);
  wav.frames = size / wav.FrameBytes();
  wav.loop = FindWavLoop(bytes_, wav.frames).value_or(LoopPoints{0, wav.frames});
  return wav;
}

MixerMusic SoundFile::OpenMusic() const {
  MixerMusic music(Mix_LoadMUS_RW(NewReader(), 1), Mix_FreeMusic);
  if (!music) ThrowDecodeError();
  return music;
}

double SoundFile::Seconds() const {
  if (bytes_.starts_with("OggS")) return Mix_MusicDuration(OpenMusic().get());
  const std::optional<WavSamples> wav = TryLoadWav();
  if (!wav) ThrowDecodeError();
  return static_cast<double>(wav->frames) / wav->spec.freq;
}

Clip SoundFile::Decode() const {
  constexpr double kBytesPerSecond = kSampleRate * 2.0 * sizeof(std::int16_t);
  if (Seconds() * kBytesPerSecond > static_cast<double>(platform::kMaxFileBytes)) {
    throw InputError({name_}, "it unpacks to more than the limit of 256 MB");
  }
  const std::unique_ptr<Mix_Chunk, void (*)(Mix_Chunk*)> chunk(Mix_LoadWAV_RW(NewReader(), 1), Mix_FreeChunk);
  if (!chunk) ThrowDecodeError();
  Clip clip(chunk->alen / sizeof(std::int16_t));
  if (!clip.empty()) std::memcpy(clip.data(), chunk->abuf, clip.size() * sizeof(std::int16_t));
  return clip;
}

}  // namespace butai::audio
