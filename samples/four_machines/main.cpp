// One guard written four ways, with nothing but butai::fsm. Prints what each does as a player comes and goes.
#include <butai/core/version.hpp>
#include <iomanip>
#include <iostream>

#include "by_classes.hpp"
#include "by_hierarchy.hpp"
#include "by_switch.hpp"
#include "by_table.hpp"

namespace {

constexpr std::string_view kUsage =
    "Usage: four_machines [--mermaid | --graphviz | --help | --version]\n"
    "Prints the transitions of one enemy written four ways, or the last one's chart as a diagram.\n";

template <class Enemy>
void Play(std::string_view title) {
  std::cout << title << '\n';
  Enemy enemy;
  for (int tick = 1; tick <= 720; ++tick) {
    enemy.player = tick >= 240 && tick < 600 ? 6 : 100;
    const std::string_view before = enemy.StateName();
    enemy.Update();
    if (enemy.StateName() != before)
      std::cout << std::setw(6) << tick << "  " << before << " -> " << enemy.StateName() << '\n';
  }
  std::cout << '\n';
}

}  // namespace

int main(int argc, char** argv) {
  using namespace four_machines;
  const std::string_view flag = argc == 2 ? argv[1] : "";
  if (argc < 2) {
    Play<BySwitch>("A switch");
    Play<ByTable>("A table of functions");
    Play<ByClasses>("State classes");
    Play<ByHierarchy>("A hierarchy");
  } else if (flag == "--mermaid") {
    std::cout << butai::fsm::ToMermaid(kMind);
  } else if (flag == "--graphviz") {
    std::cout << butai::fsm::ToGraphviz(kMind);
  } else if (flag == "--help") {
    std::cout << kUsage;
  } else if (flag == "--version") {
    std::cout << "four_machines " << butai::kVersion << '\n';
  } else {
    std::cerr << "four_machines: unexpected argument " << argv[argc - 1] << '\n' << kUsage;
    return 2;
  }
}
