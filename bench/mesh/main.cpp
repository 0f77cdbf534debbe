// What a mesh level costs: 1,000 walking characters against the same on a box floor, and steps and rays as the number
// of triangles grows.
#include <algorithm>
#include <butai/core/version.hpp>
#include <butai/level.hpp>
#include <butai/stage.hpp>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <functional>
#include <memory>
#include <vector>

#include "../common/measure.hpp"

namespace {

using namespace butai;
using collision::Triangle;
using collision::TriangleMesh;

constexpr int kCharacters = 1000;
constexpr int kRounds = 40;
constexpr int kTicksPerRound = 30;
constexpr float kWalkingSpeed = 4;
constexpr float kRayLength = 30;
constexpr int kRaysEach = 4;
constexpr int kCopies = 10;

// Walks straight on, and turns at random about every two seconds, and perhaps at once when something holds it back.
struct Character : GameObject {
  Vec3 start{};
  Vec2 direction{};
  bool turnsAtWalls = false;

  void OnUpdate(float dt) override {
    if (Position().y < start.y - 10) Teleport(start);
    Body& body = GetComponent<Body>();
    const bool isHeldBack = Length(Flatten(body.velocity)) < 0.99f * kWalkingSpeed;
    if ((turnsAtWalls && isHeldBack) || direction == Vec2(0) || GetRandom().Chance(dt / 2))
      direction = Normalize(GetRandom().InCircle());
    body.velocity = FromGround(direction * kWalkingSpeed, body.velocity.y);
  }
};

Vec3 AreaVector(const Triangle& triangle) { return Cross(triangle.b - triangle.a, triangle.c - triangle.a) / 2.0f; }

// Evenly over the level ground that has room for a character.
std::vector<Vec3> ChooseStarts(const TriangleMesh& mesh) {
  std::vector<float> areas;
  for (const Triangle& triangle : mesh.Triangles()) {
    const Vec3 area = AreaVector(triangle);
    areas.push_back((areas.empty() ? 0 : areas.back()) + (Normalize(area).y > 0.7f ? area.y : 0));
  }
  Random random;
  std::vector<Vec3> starts;
  while (starts.size() < kCharacters) {
    const Triangle& triangle =
        mesh.Triangles()[std::ranges::lower_bound(areas, random.Float(0, areas.back())) - areas.begin()];
    const Vec3 start =
        Lerp(triangle.a, Lerp(triangle.b, triangle.c, random.Float()), std::sqrt(random.Float())) + kUp * 1.1f;
    if (!mesh.Measure(collision::Shape::Capsule(start, 0.4f, 1.8f))) starts.push_back(start);
  }
  return starts;
}

std::vector<Triangle> CopiedSideBySide(const TriangleMesh& mesh, Vec3 stride) {
  std::vector<Triangle> triangles;
  for (int copy = 0; copy < kCopies; ++copy) {
    const Vec3 shift = stride * static_cast<float>(copy);
    for (const Triangle& t : mesh.Triangles()) triangles.push_back({t.a + shift, t.b + shift, t.c + shift});
  }
  return triangles;
}

// Each triangle becomes ten, by halving the longest edge again and again.
std::vector<Triangle> CutFiner(const TriangleMesh& mesh) {
  std::vector<Triangle> triangles;
  const std::function<void(Triangle, int)> cut = [&](Triangle t, int pieces) {
    if (pieces == 1) return triangles.push_back(t);
    while (Distance(t.a, t.b) < std::max(Distance(t.b, t.c), Distance(t.c, t.a))) t = {t.b, t.c, t.a};
    const Vec3 middle = (t.a + t.b) / 2.0f;
    cut({t.a, middle, t.c}, pieces / 2);
    cut({middle, t.b, t.c}, pieces - pieces / 2);
  };
  for (const Triangle& triangle : mesh.Triangles()) cut(triangle, kCopies);
  return triangles;
}

using bench::Median;
using bench::Microseconds;

struct Case {
  const char* name = "";
  Stage stage{};
  std::vector<double> ticks{};  // In microseconds, one for each round.
  std::vector<double> rays{};
  int grounded = 0;
  int hits = 0;

  // With no mesh, it is a box floor.
  void Build(const std::shared_ptr<const TriangleMesh>& mesh, const std::vector<Vec3>& starts, bool turnsAtWalls) {
    stage.AddScene("main", [=](Stage& scene) {
      if (mesh) {
        scene.AddGameObject().AddComponent(MeshCollider{mesh});
      } else {
        AddFloor(scene, {1000, 1000});
      }
      for (const Vec3 start : starts) {
        auto& character = scene.AddGameObject<Character>();
        character.start = start;
        character.turnsAtWalls = turnsAtWalls;
        character.SetPosition(start);
        character.AddComponent(Collider::Capsule(0.4f, 1.8f));
        character.AddComponent(Body{.turnSpeed = 14});
      }
    });
    stage.ChangeScene("main");
  }

  void RunRound() {
    ticks.push_back(Microseconds([&] {
                      for (int tick = 0; tick < kTicksPerRound; ++tick) stage.Step();
                    }) /
                    kTicksPerRound);
    std::vector<Vec3> eyes;
    for (const Handle<Character> handle : stage.Objects<Character>()) {
      const Character& character = stage.Get(handle);
      eyes.insert(eyes.end(), kRaysEach, character.Position());
      grounded += character.GetComponent<Body>().IsGrounded() ? 1 : 0;
    }
    Random random(ticks.size());
    rays.push_back(Microseconds([&] {
                     for (const Vec3 eye : eyes)
                       hits += stage.Raycast(eye, eye + Normalize(random.InSphere()) * kRayLength, {.bodies = false})
                                   ? 1
                                   : 0;
                   }) /
                   (kCharacters * kRaysEach));
  }

  // Each ratio is the median over the rounds.
  void Print(const Case& peer) const {
    std::vector<double> tickRatios, rayRatios;
    for (int round = 0; round < kRounds; ++round) {
      tickRatios.push_back(ticks[round] / peer.ticks[round]);
      rayRatios.push_back(rays[round] / peer.rays[round]);
    }
    const double percent = 100.0 / (kRounds * kCharacters);
    std::printf("%-26s tick %6.1f us (%.2fx %s), %2.0f%% grounded; ray %.2f us (%.2fx), %2.0f%% hit\n", name,
                Median(ticks), Median(tickRatios), peer.name, grounded * percent, Median(rays), Median(rayRatios),
                hits * percent / kRaysEach);
  }
};

void Run(const std::string& file, bool turnsAtWalls) {
  const std::shared_ptr<const TriangleMesh> mesh = level::Read(file).mesh;
  const Vec3 size = mesh->Bounds().high - mesh->Bounds().low;
  const Vec3 stride{size.x + 5, 0, 0};
  const std::vector<Vec3> starts = ChooseStarts(*mesh);
  std::vector<Vec3> onFloor = starts;
  std::vector<Vec3> onCopies = starts;
  for (int index = 0; index < kCharacters; ++index) {
    onFloor[index].y = 1.1f;
    onCopies[index] += stride * static_cast<float>(index % kCopies);
  }

  Case floor{"a box floor"}, plain{"the mesh"}, larger{"ten copies side by side"}, finer{"ten times as fine"};
  floor.Build(nullptr, onFloor, turnsAtWalls);
  plain.Build(mesh, starts, turnsAtWalls);
  larger.Build(std::make_shared<TriangleMesh>(CopiedSideBySide(*mesh, stride)), onCopies, turnsAtWalls);
  finer.Build(std::make_shared<TriangleMesh>(CutFiner(*mesh)), starts, turnsAtWalls);
  // In turns, so that all see the same load.
  for (int round = 0; round < kRounds; ++round) {
    for (Case* each : {&floor, &plain, &larger, &finer}) each->RunRound();
  }
  std::printf("%d characters that %s walls, %zu triangles\n", kCharacters, turnsAtWalls ? "turn at" : "press against",
              mesh->Triangles().size());
  floor.Print(floor);
  plain.Print(floor);
  larger.Print(plain);
  finer.Print(plain);
}

}  // namespace

int main(int argc, char** argv) {
  const std::string_view argument = argc > 1 ? argv[1] : "";
  if (argument == "--version") return std::printf("mesh_bench %s\n", std::string(kVersion).c_str()) > 0 ? 0 : 2;
  if (argc > 2 || argument.starts_with('-')) {
    std::fputs("usage: mesh_bench [MESH]\n", argument == "--help" ? stdout : stderr);
    return argument == "--help" ? 0 : 2;
  }
  const char* folder = std::getenv("BUTAI_DATA_DIR");  // NOLINT(concurrency-mt-unsafe)
  const std::string file =
      argc > 1 ? argv[1] : std::string(folder != nullptr ? folder : BUTAI_DATA_DIR) + "/meshes/dutility.obj";
  if (argc == 1 && !std::filesystem::exists(file)) {
    std::puts("skipped: no meshes/dutility.obj under BUTAI_DATA_DIR");
    return 0;
  }
  try {
    Run(file, true);
    Run(file, false);
  } catch (const InputError& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
}
