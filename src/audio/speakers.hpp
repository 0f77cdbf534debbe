#pragma once

#include <memory>

#include "audio/ear.hpp"

namespace butai::audio {

/// Plays a game on the sound device, which is opened when there is first something to hear.
class Speakers final : public Ear {
 public:
  explicit Speakers(bool isMute);
  Speakers(const Speakers&) = delete;
  Speakers& operator=(const Speakers&) = delete;
  ~Speakers() override;

  void Hear(const detail::Soundscape& now, float delay) override;
  void Halt() override;
  void JumpTo(const detail::Soundscape& now) override;

 private:
  struct Open;

  void OpenFor(const detail::Soundscape& now);

  bool isMute_;
  std::unique_ptr<Open> open_;
};

}  // namespace butai::audio
