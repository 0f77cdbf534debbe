#include "art.hpp"
#include "synth.hpp"

namespace art {
namespace {

Track Arpeggio(const std::vector<const char*>& notes, float gap, float ring) {
  Track track(gap * static_cast<float>(notes.size()) + ring);
  float start = 0;
  for (const char* note : notes) {
    track.Pluck(start, ring, PitchOf(note), 0.3f).Chime(start, ring, PitchOf(note), 0.12f);
    start += gap;
  }
  return track;
}

Track Rattle() {
  Track track(0.6f);
  for (int link = 0; link < 8; ++link) {
    track.Chime(0.055f * static_cast<float>(link), 0.08f, link % 2 == 0 ? 310 : 370, 0.2f);
  }
  return track.Hiss(0, 0.5f, 200, 300, 0.4f, 0.3f).Tone(0.42f, 0.18f, 110, 50, 0.6f);
}

Track Roar() {
  Track track(0.9f);
  for (const float pitch : {92.0f, 99.0f, 131.0f}) track.Tone(0, 0.9f, pitch * 1.3f, pitch * 0.7f, 0.3f, 2);
  return track.Hiss(0, 0.8f, 600, 250, 0.6f, 0.2f);
}

Track Toll() {
  Track track(4);
  for (const float pitch : {147.0f, 148.5f, 294.0f, 352.0f}) track.Chime(0, 4, pitch, 0.22f);
  return track.Hiss(0, 0.1f, 900, 300, 0.5f);
}

}  // namespace

void MakeEffects(Folder& folder) {
  const auto add = [&](const std::string& name, const Track& track) { folder[name + ".wav"] = track.ToWav(); };
  add("step", Track(0.08f).Hiss(0, 0.06f, 700, 300, 0.2f).Tone(0, 0.06f, 140, 80, 0.15f));
  add("squelch", Track(0.18f).Hiss(0, 0.16f, 300, 1400, 0.25f, 0.3f).Tone(0.03f, 0.1f, 160, 380, 0.15f));
  add("swing", Track(0.2f).Hiss(0, 0.2f, 900, 3200, 0.6f, 0.3f));
  add("roll", Track(0.35f).Hiss(0, 0.35f, 900, 300, 0.45f, 0.3f));
  add("hit", Track(0.3f).Hiss(0, 0.08f, 3000, 1200, 0.7f).Tone(0, 0.14f, 240, 70, 0.6f).Chime(0, 0.3f, 1240, 0.18f));
  add("hurt", Track(0.35f).Tone(0, 0.35f, 520, 130, 0.5f, 1.2f).Hiss(0, 0.12f, 1400, 400, 0.6f));
  add("poof", Track(0.25f).Tone(0, 0.14f, 420, 980, 0.25f, 0.5f).Hiss(0, 0.25f, 1600, 400, 0.35f));
  add("alert", Track(0.4f).Tone(0, 0.12f, 660, 700, 0.3f, 1).Tone(0.09f, 0.3f, 960, 1050, 0.35f, 1));
  add("wonder", Track(0.3f).Flute(0, 0.1f, 392, 0.2f).Flute(0.11f, 0.18f, 523, 0.2f));
  add("smash",
      Track(0.35f).Hiss(0, 0.25f, 3400, 1200, 0.6f).Chime(0.03f, 0.1f, 1500, 0.2f).Chime(0.11f, 0.1f, 1900, 0.15f));
  add("slam", Track(0.6f).Tone(0, 0.6f, 130, 32, 0.9f, 0.6f).Hiss(0, 0.45f, 700, 90, 0.8f));
  add("lever",
      Track(0.25f).Chime(0, 0.07f, 520, 0.4f).Chime(0.1f, 0.14f, 390, 0.5f).Hiss(0.1f, 0.05f, 2000, 900, 0.4f));
  add("ignite", Arpeggio({"D5", "A5", "D6"}, 0.09f, 0.9f).Hiss(0, 0.9f, 250, 1300, 0.7f, 0.15f));
  add("potion", Arpeggio({"G5", "C6", "E6", "G6"}, 0.055f, 0.3f));
  add("open", Arpeggio({"D4", "G4", "A4", "D5", "G5", "A5", "D6"}, 0.1f, 1).Echo(0.2f, 0.3f));
  add("fall", Arpeggio({"A4", "G4", "Eb4", "D4", "D3"}, 0.24f, 1.2f).Echo(0.3f, 0.3f));
  add("move", Track(0.08f).Pluck(0, 0.08f, 880, 0.25f));
  add("choose", Arpeggio({"A5", "D6"}, 0.06f, 0.2f));
  add("gate", Rattle());
  add("roar", Roar());
  add("bell", Toll());
}

}  // namespace art
