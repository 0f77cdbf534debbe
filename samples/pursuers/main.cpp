#include <butai/app.hpp>

#include "pursuers.hpp"

int main(int argc, char** argv) {
  return butai::Run(argc, argv, {.help = "Space: jump", .scenes = {{"main", pursuers::BuildField}}});
}
