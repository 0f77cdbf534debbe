#include "synth.hpp"

#include <algorithm>
#include <butai/math.hpp>
#include <cmath>
#include <cstdint>

namespace art {
namespace {

constexpr float kRate = 22050;

int SamplesIn(float seconds) { return static_cast<int>(std::lround(seconds * kRate)); }

// A sine of whole turns, from two parabolas: quick even in a debug build, and the same on every machine.
float Cycle(float turns) {
  const float x = 2 * (turns - static_cast<float>(static_cast<int>(turns))) - 1;
  const float y = 4 * x * ((x < 0 ? -x : x) - 1);
  return y * (0.775f + 0.225f * (y < 0 ? -y : y));
}

}  // namespace

Track::Track(float seconds, bool loops) : samples_(SamplesIn(seconds)), loops_(loops) {}

// The voice is given the seconds so far, and the part of its length that is left.
template <class Voice>
Track& Track::Mix(float start, float seconds, Voice voice) {
  const int first = SamplesIn(start), size = static_cast<int>(samples_.size());
  const int count = loops_ ? SamplesIn(seconds) : std::min(SamplesIn(seconds), size - first);
  float* samples = samples_.data();
  for (int i = 0; i < count; ++i) {
    const float onset = i < 40 ? static_cast<float>(i) / 40 : 1;  // A sudden start would click.
    const float left = 1 - static_cast<float>(i) / static_cast<float>(count);
    samples[(first + i) % size] += onset * voice(static_cast<float>(i) / kRate, left);
  }
  return *this;
}

Track& Track::Tone(float start, float seconds, float from, float to, float volume, float edge) {
  return Mix(start, seconds, [=, phase = 0.0f](float, float left) mutable {
    phase += (to + (from - to) * left * left) / kRate;
    return volume * left * left * (Cycle(phase) + edge * (Cycle(2 * phase) / 2 + Cycle(3 * phase) / 3));
  });
}

Track& Track::Hiss(float start, float seconds, float from, float to, float volume, float swell) {
  butai::Random random(SamplesIn(start));
  return Mix(start, seconds, [=, low = 0.0f, band = 0.0f](float, float left) mutable {
    const float tuning = std::min(2 * butai::kPi * (to + (from - to) * left) / kRate, 1.0f);
    low += tuning * band;
    band += tuning * (random.Float(-1, 1) - low - band);
    const float level = std::min((1 - left) / swell, left / (1 - swell));
    return volume * level * level * band / std::sqrt(tuning);
  });
}

// Its overtones die away faster than the note, as a string's do.
Track& Track::Pluck(float start, float seconds, float pitch, float volume) {
  return Mix(start, seconds, [=](float time, float left) {
    const float phase = time * pitch, bright = left * left * left;
    return volume * left * left *
           (Cycle(phase) + bright * (0.6f * Cycle(2 * phase) + 0.4f * bright * Cycle(5 * phase)));
  });
}

Track& Track::Flute(float start, float seconds, float pitch, float volume) {
  return Mix(start, seconds, [=](float time, float left) {
    const float phase = time * pitch + (time < 0.5f ? time : 0.5f) * 0.3f * Cycle(time * 5.5f);
    const float level = (time < 0.04f ? time / 0.04f : 1) * (left < 0.3f ? left / 0.3f : 1);
    return volume * level * (Cycle(phase) + 0.2f * Cycle(2 * phase));
  });
}

Track& Track::Chime(float start, float seconds, float pitch, float volume) {
  Tone(start, seconds, pitch, pitch, volume);
  Tone(start, seconds / 2, pitch * 2.76f, pitch * 2.76f, volume * 0.4f);
  return Tone(start, seconds / 4, pitch * 5.4f, pitch * 5.4f, volume * 0.2f);
}

Track& Track::Echo(float delay, float volume) {
  const std::vector<float> dry = samples_;
  const std::size_t lag = SamplesIn(delay), size = dry.size();
  for (std::size_t i = 0; i < (loops_ ? size : size - lag); ++i) samples_[(i + lag) % size] += volume * dry[i];
  return *this;
}

std::string Track::ToWav() const {
  std::string bytes;
  const auto put = [&](std::size_t value, int size) {
    for (int i = 0; i < size; ++i) bytes += static_cast<char>(value >> (8 * i));
  };
  const auto rate = static_cast<std::size_t>(kRate);
  bytes += "RIFF";
  put(36 + 2 * samples_.size(), 4);
  bytes += "WAVEfmt ";
  put(16, 4);
  put(1, 2);  // Whole numbers,
  put(1, 2);  // in one channel.
  put(rate, 4);
  put(2 * rate, 4);
  put(2, 2);
  put(16, 2);
  bytes += "data";
  put(2 * samples_.size(), 4);

  float peak = 1;
  for (const float sample : samples_) peak = std::max(peak, std::abs(sample));
  for (const float sample : samples_) put(static_cast<std::uint16_t>(static_cast<int>(sample / peak * 28000)), 2);
  return bytes;
}

float PitchOf(std::string_view note) {
  const int accidental = note[1] == 'b' ? -1 : note[1] == '#' ? 1 : 0;
  const int step = static_cast<int>(std::string_view("C D EF G A B").find(note[0])) + accidental;
  const int fromA4 = step - 9 + 12 * (note.back() - '4');
  return 440 * butai::Exp(0.05776227f * static_cast<float>(fromA4));
}

}  // namespace art
