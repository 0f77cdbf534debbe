// Makes all of siege's models, pictures and sounds, the same bytes each time. The build runs it.
#include "../../quest/art/picture.hpp"
#include "art.hpp"

namespace art {
namespace {

void CopyFromQuest(Folder& folder) {
  Folder quest;
  for (const auto make : {MakeCharacters, MakeDevices, MakeScenery, MakePictures, MakeEffects}) make(quest);
  for (const char* name : {"sword.glb", "guard-sword.glb", "lever.glb",  "potion.glb", "torch.glb",  "tree.glb",
                           "heart.png", "vignette.png",    "step.wav",   "swing.wav",  "roll.wav",   "hit.wav",
                           "hurt.wav",  "alert.wav",       "slam.wav",   "lever.wav",  "potion.wav", "open.wav",
                           "fall.wav",  "move.wav",        "choose.wav", "gate.wav",   "roar.wav"}) {
    folder[name] = quest.at(name);
  }
}

void MakeAll(Folder& folder) {
  for (const auto make : {CopyFromQuest, MakeCastle, MakeFighters, MakeSiegeSounds}) make(folder);
  folder["siege.png"] = Heading("SIEGE");
  folder["dawn.png"] = Heading("DAWN");
}

}  // namespace
}  // namespace art

int main(int argc, char** argv) { return art::WriteArt(argc, argv, "siege", art::MakeAll); }
