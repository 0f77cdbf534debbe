// butai::nav with no stage and no window, as another engine would use it. It prints its routes as text.
#include <butai/core/version.hpp>
#include <butai/nav.hpp>
#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

using namespace butai;

namespace {

constexpr Vec2 kStart{2.5f, 2.5f};
constexpr Vec2 kGoal{33.5f, 2.5f};
constexpr nav::CellRect kNarrowDoor{12, 2, 1, 1};

nav::Grid BuildMap() {
  nav::Grid grid(36, 11);
  grid.Fill({12, 0, 1, 8}, nav::kWall);
  grid.Fill(kNarrowDoor, 1);
  grid.Fill({19, 0, 8, 6}, 5);  // Mud.
  return grid;
}

void Print(const char* title, const nav::Grid& grid, const std::vector<Vec2>& points, double cost) {
  std::vector<std::string> rows(grid.Height(), std::string(grid.Width(), '.'));
  for (int y = 0; y < grid.Height(); ++y) {
    for (int x = 0; x < grid.Width(); ++x) {
      if (const int ground = grid.Cost({x, y}); ground != 1) rows[y][x] = ground == nav::kWall ? '#' : '~';
    }
  }
  for (std::size_t i = 1; i < points.size(); ++i) {
    for (int step = 0; step <= 100; ++step) {
      const nav::Cell cell = nav::CellAt(Lerp(points[i - 1], points[i], static_cast<float>(step) / 100));
      rows[cell.y][cell.x] = 'o';
    }
  }
  std::printf("%s: cost %.1f\n", title, cost);
  for (const std::string& row : rows) std::printf("  %s\n", row.c_str());
}

void Search(const char* title, const nav::Grid& grid, nav::PathFinder& finder, float radius) {
  const nav::Path& path = finder.FindPath(grid, kStart, kGoal, {.radius = radius, .smooth = true});
  if (path.status == nav::PathStatus::Found) {
    Print(title, grid, path.points, path.cost);
  } else {
    std::printf("%s: %s\n", title, std::string(ToString(path.status)).c_str());
  }
}

// One field serves any number of agents: each samples it where it stands, and moves a little.
void FollowField(const char* title, const nav::Grid& grid, Vec2 position) {
  nav::FlowField field;
  field.Build(grid, kGoal, 0.4f);
  std::vector<Vec2> trail{position};
  double cost = 0;
  while (const auto flow = field.Sample(grid, position)) {
    if (flow->cost < 0.01f) break;
    position += ClampLength(flow->target - position, 0.2f);
    cost += grid.LineCost(trail.back(), position);
    trail.push_back(position);
  }
  Print(title, grid, trail, cost);
}

int AnswerFlag(std::string_view flag) {
  const bool isKnown = flag == "--help" || flag == "--version";
  const std::string answer = flag == "--version" ? "nav_alone " + std::string(kVersion)
                                                 : "Usage: nav_alone\nPrints a few routes that butai::nav finds.";
  std::fprintf(isKnown ? stdout : stderr, "%s\n", answer.c_str());
  return isKnown ? 0 : 2;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc > 1) return AnswerFlag(argv[1]);
  nav::Grid grid = BuildMap();
  nav::PathFinder finder;
  Search("A goblin takes the door, and goes round the mud", grid, finder, 0.4f);
  Search("An ogre is too wide for the door", grid, finder, 0.9f);

  grid.AddObstacle({12, 8, 1, 3});
  Search("A gate shuts on the ogre", grid, finder, 0.9f);
  grid.RemoveObstacle({12, 8, 1, 3});

  FollowField("One of a horde follows a flow field", grid, {1.5f, 9.5f});
  return 0;
}
