// Navigation surfaces against Recast and Detour, on meshes that each have a file of pairs beside them.
#include <algorithm>
#include <butai/core/version.hpp>
#include <butai/level.hpp>
#include <butai/nav_surface.hpp>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <vector>

#include "../common/measure.hpp"
#include "recast_peer.hpp"

namespace {

using namespace butai;

constexpr int kRounds = 15;
constexpr int kDoors = 20;
const nav::SurfaceOptions kOptions{.stepHeight = 0.5f};
const nav::AgentProfile kAgent{};

struct Pair {
  Vec3 from{};
  Vec3 to{};
  float length = 0;
};

std::vector<Pair> ReadPairs(const std::filesystem::path& file) {
  std::vector<Pair> pairs;
  std::ifstream in(file);
  for (Pair p; in >> p.from.x >> p.from.y >> p.from.z >> p.to.x >> p.to.y >> p.to.z >> p.length;) pairs.push_back(p);
  if (pairs.empty()) throw InputError({file.string()}, "there are no pairs to read");
  return pairs;
}

using bench::Median;
using bench::Microseconds;

// Two things that are timed in turns.
struct Duel {
  std::vector<double> own, peer, ratios;

  template <class Own, class Peer>
  void Run(const Own& ownWork, const Peer& peerWork) {
    own.push_back(Microseconds(ownWork));
    peer.push_back(Microseconds(peerWork));
    ratios.push_back(own.back() / peer.back());
  }
  void Print(const char* what, const char* unit, double divisor) const {
    std::printf("  %-18s %7.2f %s against %7.2f: %.2fx\n", what, Median(own) / divisor, unit, Median(peer) / divisor,
                Median(ratios));
  }
};

void CompareLengths(const nav::Surface& surface, const bench::RecastPeer& peer, const std::vector<Pair>& pairs) {
  nav::SurfacePathFinder finder;
  int found = 0;
  int foundByPeer = 0;
  std::int64_t nodes = 0;
  double own = 0, onGround = 0, inFile = 0, ownOfBoth = 0, peerOfBoth = 0;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const Pair& pair = pairs[i];
    const std::optional<float> other = peer.RouteLength(peer.Locate(pair.from, pair.to));
    foundByPeer += other ? 1 : 0;
    const nav::SurfacePath& path = finder.FindPath(surface, pair.from, pair.to);
    if (path.status != nav::PathStatus::Found) {
      std::printf("  line %zu: %s\n", i + 1, std::string(ToString(path.status)).c_str());
      continue;
    }
    ++found;
    nodes += path.nodes;
    own += path.Length();
    inFile += pair.length;
    ownOfBoth += other ? path.Length() : 0;
    peerOfBoth += other.value_or(0);
    onGround += finder.FindPath(surface, pair.from, pair.to, {.groundTolerance = kAgent.height / 2}).Length();
  }
  std::printf("  found %d of %zu, and Detour %d; %.0f nodes a search\n", found, pairs.size(), foundByPeer,
              static_cast<double>(nodes) / found);
  std::printf("  length %.3fx this Detour's and %.3fx the file's, or %.3fx along the ground\n", ownOfBoth / peerOfBoth,
              own / inFile, onGround / inFile);
}

void CompareQueries(const nav::Surface& surface, const bench::RecastPeer& peer, const std::vector<Pair>& pairs) {
  std::vector<bench::RecastPeer::Ends> ends;
  ends.reserve(pairs.size());
  for (const Pair& pair : pairs) ends.push_back(peer.Locate(pair.from, pair.to));
  nav::SurfacePathFinder finder;
  Duel queries;
  double total = 0;
  for (int round = 0; round < 4 * kRounds; ++round) {
    queries.Run(
        [&] {
          for (const Pair& pair : pairs) total += finder.FindPath(surface, pair.from, pair.to).Length();
        },
        [&] {
          for (const auto& end : ends) total += peer.RouteLength(end).value_or(0);
        });
  }
  const auto count = static_cast<double>(pairs.size());
  if (total > 0) queries.Print("a query", "us", count);
  std::printf("  %-18s %7.2f us against %7.2f, in the first round\n", "", queries.own[0] / count,
              queries.peer[0] / count);
}

// Each door stands across the start of a pair. The time includes a snapshot's copy, and the update of the tables.
void TimeDoors(nav::Surface surface, const std::vector<Pair>& pairs, double bake) {
  std::vector<double> times;
  for (int i = 0; i < kDoors; ++i) {
    const nav::Geometry door{.shapes = {collision::Shape::Box(pairs[i % pairs.size()].from + kUp * 1.5f, {3, 3, 0.3f},
                                                              Yaw(static_cast<float>(i)))}};
    nav::ObstacleId id = 0;
    for (int toggle = 0; toggle < 6; ++toggle) {
      const nav::Surface snapshot = surface;
      times.push_back(Microseconds([&] {
        if (toggle % 2 == 0) id = surface.AddObstacle(door);
        if (toggle % 2 == 1) surface.RemoveObstacle(id);
        surface.Prepare(kAgent);
      }));
    }
  }
  std::printf("  %-18s %7.2f ms: %.2f%% of a bake, and %.2f%% at worst\n", "a door", Median(times) / 1000,
              100 * Median(times) / bake, 100 * std::ranges::max(times) / bake);
}

void RunMesh(std::filesystem::path file) {
  const auto triangles = level::Read(file.string()).mesh;
  const nav::Geometry geometry{{triangles->Triangles().begin(), triangles->Triangles().end()}};
  std::printf("%s\n", file.filename().string().c_str());
  const std::vector<Pair> pairs = ReadPairs(file.replace_extension(".pairs"));

  nav::Surface surface;
  std::optional<bench::RecastPeer> peer;
  Duel bakes;
  for (int round = 0; round < kRounds; ++round) {
    surface = {};
    peer.reset();
    bakes.Run(
        [&] {
          if (const nav::BakeResult result = surface.Bake(geometry, kOptions); !result)
            throw InputError({}, result.message);
          surface.Prepare(kAgent);
        },
        [&] { peer.emplace(geometry, kOptions, kAgent); });
  }
  bakes.Print("a bake", "ms", 1000);
  CompareQueries(surface, *peer, pairs);
  TimeDoors(surface, pairs, Median(bakes.own));
  CompareLengths(surface, *peer, pairs);
}

}  // namespace

int main(int argc, char** argv) {
  std::vector<std::filesystem::path> files(argv + 1, argv + argc);
  if (argc == 2 && files[0] == "--version")
    return std::printf("surface_bench %s\n", std::string(kVersion).c_str()) > 0 ? 0 : 2;
  if (argc > 1 && argv[1][0] == '-') {
    std::fputs("usage: surface_bench [MESH...]\n", files[0] == "--help" ? stdout : stderr);
    return files[0] == "--help" ? 0 : 2;
  }
  const char* setting = std::getenv("BUTAI_DATA_DIR");
  const std::filesystem::path meshes = std::filesystem::path(setting != nullptr ? setting : BUTAI_DATA_DIR) / "meshes";
  if (files.empty() && !std::filesystem::exists(meshes)) {
    std::printf("skipped: there are no meshes in %s\n", meshes.string().c_str());
    return 0;
  }
  try {
    if (files.empty()) {
      for (const char* name : {"nav_test.obj", "dungeon.obj", "undulating.obj", "dutility.obj"}) RunMesh(meshes / name);
    }
    for (const std::filesystem::path& file : files) RunMesh(file);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "surface_bench: %s\n", error.what());
    return 2;
  }
  return 0;
}
