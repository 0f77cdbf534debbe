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

// Of a note such as "A4", "Eb5" or "F#4".
float PitchOf(std::string_view note);

// In a part, each word is half a beat: a note, "-" to hold the one before, or "." for a rest. Bars end with "|".
struct Tune {
  float beatsAMinute;
  const char* flute;  // It sets the tune's length. The other parts repeat to fill it.
  const char* strings;
  const char* bass;
  const char* drums;  // "O" for the big drum, "o" for the small one and "x" for a shaker.
};

// The bytes of a .wav file that loops.
std::string Perform(const Tune& tune);

}  // namespace art
