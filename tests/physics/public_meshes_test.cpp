// The random walks of the sealed rooms, on levels that artists made. BUTAI_WALKS sets the walks for each file.
#include <cstdio>
#include <filesystem>

#include "butai/level.hpp"
#include "platform/paths.hpp"
#include "support/paths.hpp"
#include "walks.hpp"

namespace butai::public_meshes_test {

using namespace test;
using collision::TriangleMesh;

constexpr int kRunnersPerStage = 20;
constexpr float kSeconds = 4;

// A runner that rounds a corner within one tick cuts it, if only the two ends of its move are joined. So a move went
// through a triangle only if no bent line of about its length is clear either.
bool IsReachable(const TriangleMesh& mesh, Vec3 from, Vec3 to) {
  if (!mesh.Raycast(from, to)) return true;
  Random random;
  const float length = Distance(from, to);
  for (int tries = 0; tries < 2000; ++tries) {
    const Vec3 bend = Lerp(from, to, random.Float()) + random.InSphere() * (length / 2);
    if (!mesh.Raycast(from, bend) && !mesh.Raycast(bend, to)) return true;
  }
  return false;
}

std::vector<const Runner*> AddRunners(Stage& stage, Random& random, const TriangleMesh& mesh) {
  std::vector<const Runner*> runners;
  const bool jostles = random.Chance(0.25f);
  while (runners.size() < kRunnersPerStage) {
    const collision::Triangle& triangle =
        mesh.Triangles()[random.Int(0, static_cast<int>(mesh.Triangles().size()) - 1)];
    const Collider collider = RandomCharacter(random);
    const Vec3 position = (triangle.a + triangle.b + triangle.c) / 3.0f + kUp * 1.5f + random.InSphere();
    if (!mesh.Measure(collision::Shape::Sphere(position, Length(collider.size) / 2)))
      runners.push_back(&AddRunner(stage, random, collider, position, jostles));
  }
  return runners;
}

void WalkOn(const std::filesystem::path& file) {
  SCOPED_TRACE(file.filename());
  const std::shared_ptr<const TriangleMesh> mesh = level::Read(platform::ToUtf8(file)).mesh;
  float deepest = 0;
  std::int64_t groundedTicks = 0;
  int walks = 0;
  for (int seed = 0; walks < WalksToRun(kRunnersPerStage); ++seed, walks += kRunnersPerStage) {
    Random random(seed);
    Stage stage({.seed = static_cast<std::uint64_t>(seed), .ticksPerSecond = RandomTickRate(random)});
    stage.AddGameObject().AddComponent(MeshCollider{mesh});
    const std::vector<const Runner*> runners = AddRunners(stage, random, *mesh);
    while (stage.Time() < kSeconds) {
      stage.Step();
      for (const Runner* runner : runners) {
        const auto overlap = mesh->Measure(*runner->WorldShape());
        deepest = std::max(deepest, overlap ? -overlap->distance : 0);
        groundedTicks += runner->GetComponent<Body>().IsGrounded() ? 1 : 0;
        ASSERT_TRUE(deepest <= kMaxSinking && IsReachable(*mesh, runner->previous, runner->Position()))
            << "seed " << seed << ", runner #" << runner->Id() << ", tick " << stage.TickCount() << ", depth "
            << deepest;
      }
    }
  }
  std::printf("%s: %d walks; the deepest overlap was %.1f mm\n", file.filename().string().c_str(), walks,
              deepest * 1000);
  EXPECT_GT(groundedTicks, 0);
}

TEST(PublicMeshes, NobodyPassesThroughATriangle) {
  SKIP_WITHOUT_DATA("meshes");
  int files = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(DataPath("meshes"))) {
    const std::filesystem::path extension = entry.path().extension();
    if (extension != ".obj" && extension != ".glb" && extension != ".gltf") continue;
    WalkOn(entry.path());
    ++files;
  }
  EXPECT_GT(files, 0);
}

}  // namespace butai::public_meshes_test
