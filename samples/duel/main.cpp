#include <butai/app.hpp>

#include "duel.hpp"

int main(int argc, char** argv) {
  return butai::Run(argc, argv, {.help = "Space: jump   J or click: attack", .scenes = {{"main", duel::BuildArena}}});
}
