#include <butai/app.hpp>

#include "patrol.hpp"

int main(int argc, char** argv) {
  return butai::Run(argc, argv, {.help = "Space: jump", .scenes = {{"main", patrol::BuildYard}}});
}
