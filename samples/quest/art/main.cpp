// Makes all of quest's models, pictures and sounds, the same bytes each time. The build runs it.
#include "art.hpp"

int main(int argc, char** argv) {
  using namespace art;
  return WriteArt(argc, argv, "quest", [](Folder& folder) {
    for (const auto make :
         {MakeCharacters, MakeDevices, MakeScenery, MakePictures, MakeHeadings, MakeEffects, MakeTunes})
      make(folder);
  });
}
