#include <sstream>

#include "art.hpp"
#include "synth.hpp"

namespace art {
namespace {

std::vector<std::string> WordsOf(const char* part) {
  std::vector<std::string> words;
  std::istringstream stream(part);
  for (std::string word; stream >> word;) {
    if (word != "|") words.push_back(word);
  }
  return words;
}

}  // namespace

std::string Perform(const Tune& tune) {
  const float step = 30 / tune.beatsAMinute;
  const std::size_t steps = WordsOf(tune.flute).size();
  Track track(step * static_cast<float>(steps), true);
  const auto play = [&](const char* part, auto sound) {
    const std::vector<std::string> words = WordsOf(part);
    for (std::size_t i = 0; i < steps; ++i) {
      const std::string& word = words[i % words.size()];
      if (word == "-" || word == ".") continue;
      std::size_t held = 1;
      while (words[(i + held) % words.size()] == "-") ++held;
      sound(word, step * static_cast<float>(i), step * static_cast<float>(held));
    }
  };
  using Word = const std::string&;
  play(tune.flute, [&](Word note, float at, float length) { track.Flute(at, length, PitchOf(note), 0.15f); });
  play(tune.strings, [&](Word note, float at, float length) { track.Pluck(at, length + 0.4f, PitchOf(note), 0.12f); });
  track.Echo(step * 1.5f, 0.3f);
  play(tune.bass, [&](Word note, float at, float length) { track.Pluck(at, length + 0.1f, PitchOf(note), 0.24f); });
  play(tune.drums, [&](Word drum, float at, float) {
    if (drum == "O") track.Tone(at, 0.3f, 130, 48, 0.42f);
    if (drum == "o") track.Tone(at, 0.12f, 260, 150, 0.2f).Hiss(at, 0.06f, 1800, 900, 0.12f);
    if (drum == "x") track.Hiss(at, 0.05f, 3400, 3400, 0.07f);
  });
  return track.ToWav();
}

void MakeTunes(Folder& folder) {
  folder["title.wav"] =
      Perform({92,
               "A4 - D5 - E5 - F5 E5 | D5 - - - F5 - G5 - | A5 - - G5 F5 - C5 - | E5 - - - - - . . |"
               "A4 - D5 - E5 - F5 G5 | F5 - D5 - Bb5 - A5 G5 | A5 - F5 - E5 - C5 E5 | D5 - - - - - . .",
               "D4 A4 F4 A4 D4 A4 F4 A4 | Bb3 F4 D4 F4 Bb3 F4 D4 F4 | F3 C4 A4 C4 F4 C4 A4 C4 |"
               "A3 E4 A4 E4 A3 E4 C4 E4",
               "D2 - - - - - D3 - | Bb2 - - - - - F2 - | F2 - - - - - C3 - | A2 - - - - - E2 -", "O . . . . . x ."});
  folder["sneak.wav"] = Perform({108,
                                 ". . . . . . . . | . . . . . . . . | A4 - Bb4 A4 D5 - - . | Eb5 - D5 - Bb4 - A4 - |"
                                 "G4 - - - . . . . | . . . . . . A4 Bb4 | D5 - G5 - Eb5 D5 Bb4 - | A4 - - - - - . . |"
                                 ". . . . . . . . | D5 . D5 Eb5 G5 - A5 - | G5 - Eb5 - D5 - Bb4 A4 | D5 - - - . . . .",
                                 "D4 . A4 . . G4 A4 . | D4 . Bb4 . A4 . G4 Eb4",
                                 "D2 . . D2 . . A2 . | G2 . . G2 . . A2 .", "O . x . o . x x | O . x O o . x ."});
  folder["battle.wav"] =
      Perform({152,
               "D5 - - A4 D5 E5 F5 - | E5 - D5 - C5 - A4 - | Bb4 - - F4 Bb4 C5 D5 - | E5 - - - A4 - - - |"
               "D5 - - A4 D5 F5 A5 - | G5 - F5 - E5 - C5 - | D5 - F5 - Bb5 - A5 G5 | A5 - - - - - . . |"
               "F5 F5 . F5 E5 - D5 - | E5 E5 . E5 G5 - E5 - | F5 - D5 - Bb4 - D5 F5 | E5 - - - A5 - - -",
               "D4 A4 D4 F4 A4 D4 F4 A4 | C4 G4 C4 E4 G4 C4 E4 G4 | Bb3 F4 Bb3 D4 F4 Bb3 D4 F4 |"
               "A3 E4 A3 E4 A4 A3 E4 A4",
               "D2 D2 . D2 D3 . D2 D2 | C2 C2 . C2 C3 . C2 C2 | Bb2 Bb2 . Bb2 F2 . Bb2 Bb2 |"
               "A2 A2 . A2 E2 . A2 A2",
               "O x o x O O o x | O x o x O o o o"});
  folder["dawn.wav"] =
      Perform({116,
               "G4 - C5 - E5 - G5 - | A5 - - G5 F5 - A5 - | G5 - E5 - C5 - E5 - | D5 - - - G4 - - - |"
               "E5 - G5 - C6 - G5 - | A5 - C6 - A5 - F5 - | G5 - E5 C5 E5 - D5 - | D5 - B4 - G4 - . .",
               "C4 G4 E4 G4 C5 G4 E4 G4 | F4 A4 C4 A4 C5 A4 F4 A4 | C4 G4 E4 G4 C5 G4 E4 G4 |"
               "B3 G4 D4 G4 B4 G4 D4 G4",
               "C3 - - . G2 - . . | F2 - - . C3 - . . | C3 - - . E2 - . . | G2 - - . D3 - . .", "O . x . o . x ."});
}

}  // namespace art
