#include "audio/device.hpp"

#include <SDL.h>
#include <SDL_mixer.h>

#include <string>
#include <utility>

#include "music_stream.hpp"
#include "platform/log.hpp"
#include "sound_file.hpp"

namespace butai::audio {
namespace {

constexpr int kBufferFrames = 1024;  // 23 ms

bool OpenSdlDevice() {
  if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) return false;
  // No change of format is allowed, so SDL converts for whatever the hardware is.
  if (Mix_OpenAudioDevice(kSampleRate, AUDIO_S16SYS, 2, kBufferFrames, nullptr, 0) == 0) return true;
  const std::string why = SDL_GetError();
  SDL_QuitSubSystem(SDL_INIT_AUDIO);
  SDL_SetError("%s", why.c_str());
  return false;
}

// SDL_mixer decodes only while a device is open.
bool OpenSilentDevice() {
  const char* chosen = SDL_getenv("SDL_AUDIODRIVER");
  const std::string before = chosen != nullptr ? chosen : "";
  SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
  const bool isOpen = OpenSdlDevice();
  SDL_setenv("SDL_AUDIODRIVER", before.c_str(), 1);
  return isOpen;
}

void WarnUnplayable(const InputError& error) {
  platform::WarnOnce(std::string(error.what()) + "; the sound is left out");
}

}  // namespace

Device::Device(Use use) {
  SDL_SetMainReady();
  // SDL turns Ctrl+C into an event, which only a window's loop would read.
  if (use == Use::Decoding) SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  isOpen_ = use == Use::Playing && OpenSdlDevice();
  if (use == Use::Playing && !isOpen_) {
    platform::Warn(std::string("the game is silent, as there is no sound device: ") + SDL_GetError());
  }
  // Files are still read and checked, so that a game acts alike with and without a device.
  if (!isOpen_) isOpen_ = OpenSilentDevice();
}

void Device::Connect(Callback mix) {
  if (!isOpen_) return;
  Mix_SetPostMix(nullptr, nullptr);
  mix_ = std::move(mix);
  if (!mix_) return;
  const auto forward = [](void* device, Uint8* stream, int size) {
    static_cast<Device*>(device)->mix_({reinterpret_cast<std::int16_t*>(stream), static_cast<std::size_t>(size) / 2});
  };
  Mix_SetPostMix(forward, this);
}

Device::~Device() {
  if (!isOpen_) return;
  Mix_SetPostMix(nullptr, nullptr);
  Stop();
  streams_.clear();
  Mix_CloseAudio();
  Mix_Quit();
  SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

const Clip* Device::FindClip(AssetName name) {
  const auto [entry, isNew] = findClip_.try_emplace(name);
  try {
    if (isNew && isOpen_) entry->second = SoundFile(std::string(name.Text())).Decode();
  } catch (const InputError& error) {
    WarnUnplayable(error);
  }
  return entry->second ? &*entry->second : nullptr;
}

void Device::Start(AssetName track, bool loop, double seconds) {
  Stop();
  const auto [entry, isNew] = streams_.try_emplace(track);
  try {
    if (isNew && isOpen_) entry->second = MusicStream::Open(std::string(track.Text()));
  } catch (const InputError& error) {
    WarnUnplayable(error);
  }
  playing_ = entry->second.get();
  if (playing_ != nullptr) playing_->Start(loop, seconds);
}

void Device::Stop() {
  if (playing_ != nullptr) std::exchange(playing_, nullptr)->Stop();
}

void Device::SetPaused(bool paused) {
  if (playing_ != nullptr) playing_->SetPaused(paused);
}

bool Device::IsPlaying() const { return playing_ != nullptr && playing_->IsPlaying(); }

}  // namespace butai::audio
