// Makes all of quest's models, pictures and sounds, the same bytes each time. The build runs it.
#include <butai/core/version.hpp>
#include <cstdio>
#include <exception>
#include <filesystem>
#include <fstream>

#include "art.hpp"

namespace {

void WriteArt(const std::filesystem::path& path) {
  art::Folder folder;
  for (const auto make : {art::MakeCharacters, art::MakeDevices, art::MakeScenery, art::MakePictures, art::MakeHeadings,
                          art::MakeEffects, art::MakeTunes}) {
    make(folder);
  }
  std::filesystem::create_directories(path);
  for (const auto& [name, bytes] : folder) {
    std::filesystem::path part = path / name;
    part += ".part";
    if (!(std::ofstream(part, std::ios::binary) << bytes << std::flush))
      throw std::runtime_error("can't write " + name);
    std::filesystem::rename(part, path / name);
  }
}

}  // namespace

int main(int argc, char** argv) try {
  const std::string argument = argc == 2 ? argv[1] : "";
  if (argument == "--version") {
    std::printf("quest_art %s\n", std::string(butai::kVersion).c_str());
  } else if (argument.empty() || argument[0] == '-') {
    std::fputs("Usage: quest_art FOLDER\nWrites quest's models, pictures and sounds there.\n",
               argument == "--help" ? stdout : stderr);
    return argument == "--help" ? 0 : 2;
  } else {
    WriteArt(argument);
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "quest_art: %s\n", error.what());
  return 2;
}
