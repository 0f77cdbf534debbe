#include <butai/app.hpp>

#include "territories.hpp"

int main(int argc, char** argv) {
  return butai::Run(argc, argv,
                    {.help = "Space: jump or fire   Q: switch", .scenes = {{"main", territories::BuildCourt}}});
}
