// A small synthesiser. Times are in seconds, and pitches in hertz.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace art {

class Track {
 public:
  // What runs past the end of a looping track comes in at its start, so that it has no seam.
  explicit Track(float seconds, bool loops = false);

  // A sine that glides between two pitches as it dies away. `edge` adds overtones.
  Track& Tone(float start, float seconds, float from, float to, float volume, float edge = 0);
  // Noise that is filtered between two pitches. It swells for `swell` of its length, and then dies away.
  Track& Hiss(float start, float seconds, float from, float to, float volume, float swell = 0.02f);
  Track& Pluck(float start, float seconds, float pitch, float volume);
  Track& Flute(float start, float seconds, float pitch, float volume);
  Track& Chime(float start, float seconds, float pitch, float volume);
  Track& Echo(float delay, float volume);

  // The bytes of a .wav file, turned down if it would clip.
  [[nodiscard]] std::string ToWav() const;

 private:
  template <class Voice>
  Track& Mix(float start, float seconds, Voice voice);

  std::vector<float> samples_;
  bool loops_;
};

// Of a note such as "A4" or "Eb5".
float PitchOf(std::string_view note);

}  // namespace art
