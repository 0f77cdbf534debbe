#include <butai/core/version.hpp>
#include <cstdio>
#include <exception>
#include <filesystem>
#include <fstream>

#include "art.hpp"

namespace art {
namespace {

void WriteFolder(const Folder& folder, const std::filesystem::path& path) {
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

int WriteArt(int argc, char** argv, const char* game, void (*make)(Folder&)) try {
  const std::string argument = argc == 2 ? argv[1] : "";
  if (argument == "--version") {
    std::printf("%s_art %s\n", game, std::string(butai::kVersion).c_str());
  } else if (argument.empty() || argument[0] == '-') {
    std::fprintf(argument == "--help" ? stdout : stderr,
                 "Usage: %s_art FOLDER\nWrites %s's models, pictures and sounds there.\n", game, game);
    return argument == "--help" ? 0 : 2;
  } else {
    Folder folder;
    make(folder);
    WriteFolder(folder, argument);
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s_art: %s\n", game, error.what());
  return 2;
}

}  // namespace art
