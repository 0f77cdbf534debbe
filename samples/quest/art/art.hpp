// Each of these adds its files to one folder.
#pragma once

#include <map>
#include <string>

namespace art {

// The bytes of each file, by name.
using Folder = std::map<std::string, std::string>;

void MakeCharacters(Folder& folder);
void MakeDevices(Folder& folder);
void MakeScenery(Folder& folder);
void MakePictures(Folder& folder);
void MakeHeadings(Folder& folder);
void MakeEffects(Folder& folder);
void MakeTunes(Folder& folder);

// The whole of a program that writes a game's art into the folder that its argument names.
int WriteArt(int argc, char** argv, const char* game, void (*make)(Folder&));

}  // namespace art
