#include "../../quest/art/synth.hpp"
#include "art.hpp"

namespace art {

void MakeSiegeSounds(Folder& folder) {
  folder["guard.wav"] = Track(0.25f).Tone(0, 0.12f, 190, 110, 0.6f).Chime(0, 0.2f, 620, 0.25f).ToWav();
  folder["parry.wav"] =
      Track(0.9f).Hiss(0, 0.05f, 3400, 2000, 0.6f).Chime(0, 0.9f, 1568, 0.35f).Chime(0.02f, 0.8f, 2093, 0.25f).ToWav();
  folder["bow.wav"] = Track(0.3f).Pluck(0, 0.2f, 175, 0.5f).Hiss(0.02f, 0.25f, 3000, 1400, 0.3f, 0.2f).ToWav();

  folder["night.wav"] =
      Perform({84,
               "E4 - - - G4 - F#4 E4 | B4 - - - - - . . | A4 - G4 - F#4 - D4 - | E4 - - - - - . . |"
               "E4 - - - G4 - A4 B4 | E5 - - - D5 - B4 - | C5 - B4 A4 G4 - F#4 - | E4 - - - - - . .",
               "E3 B3 G4 B3 E4 B3 G4 B3 | G3 D4 B4 D4 G4 D4 B4 D4 | D3 A3 F#4 A3 D4 A3 F#4 A3 | E3 B3 G4 B3 E4 . . .",
               "E2 - - - - - - - | G2 - - - - - - - | D2 - - - - - - - | E2 - - - - - B2 -", "O . . . . . o ."});
  folder["raid.wav"] =
      Perform({138,
               "E5 - - B4 E5 - F#5 G5 | F#5 - D5 - A4 - - - | C5 - - G4 C5 - D5 E5 | B4 - - - D#5 - F#5 - |"
               "G5 - F#5 E5 B5 - - - | A5 - F#5 - D5 - F#5 A5 | G5 - E5 - C5 - E5 G5 | F#5 - - - B4 - . .",
               "E4 E4 B4 E4 G4 E4 B4 E4 | D4 D4 A4 D4 F#4 D4 A4 D4 | C4 C4 G4 C4 E4 C4 G4 C4 |"
               "B3 B3 F#4 B3 D#4 B3 F#4 B3",
               "E2 . E2 E2 . E2 B2 . | D2 . D2 D2 . D2 A2 . | C2 . C2 C2 . C2 G2 . | B2 . B2 B2 . F#2 B2 .",
               "O . o x O O o x | O . o x O o o o"});
  folder["boss.wav"] =
      Perform({164,
               "C5 - - - Db5 - C5 - | G5 - - F5 Eb5 - Db5 - | C5 - Eb5 - Ab5 - G5 F5 | G5 - - - - - . . |"
               "C6 - Bb5 - Ab5 - G5 - | F5 - Ab5 - Db6 - C6 Bb5 | Ab5 G5 F5 Eb5 F5 - Db5 - | C5 - - - G4 - B4 -",
               "C4 G4 C4 C4 Ab4 C4 G4 C4 | Db4 Ab4 Db4 Db4 F4 Db4 Ab4 Db4",
               "C2 C2 C3 C2 . C2 C3 C2 | Db2 Db2 Db3 Db2 . Db2 G2 G2", "O O o x O x o o"});
  folder["victory.wav"] =
      Perform({112, "E4 - G#4 B4 E5 - - - | C#5 - E5 - A5 - G#5 F#5 | G#5 - E5 - B4 - E5 G#5 | F#5 - - - B4 - . .",
               "E4 B4 G#4 B4 E5 B4 G#4 B4 | A3 E4 C#4 E4 A4 E4 C#4 E4 | E4 B4 G#4 B4 E5 B4 G#4 B4 |"
               "B3 F#4 D#4 F#4 B4 F#4 D#4 F#4",
               "E2 - - . B2 - . . | A2 - - . E2 - . . | E2 - - . G#2 - . . | B2 - - . F#2 - . .", "O . x . o . x x"});
}

}  // namespace art
