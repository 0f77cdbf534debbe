// What a frame costs at 1280 x 720, as a horde grows at a constant density, and as point lights are added.
#include <cstdio>
#include <ctime>
#include <string_view>

#include "../common/measure.hpp"
#include "butai/math/random.hpp"
#include "render/shape_batches.hpp"
#include "window/gl_window.hpp"

namespace {

using namespace butai;

// Of the whole process, so that the threads of a software renderer count.
template <class Work>
double CpuMilliseconds(int repeats, Work work) {
  work();
  const std::clock_t start = std::clock();
  for (int i = 0; i < repeats; ++i) work();
  return 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / repeats;
}

// One enemy to four square metres, with nearly all of them in view.
void FillHorde(DrawList& list, int enemies) {
  const float radius = std::sqrt(static_cast<float>(enemies) * 4 / kPi);
  list.camera.eye = Vec3{0, 2, 1.5f} * radius;
  list.AddShape(Primitive::Box, {0, -0.5f, 0}, kNoRotation, {radius * 9, 1, radius * 9},
                {colors::kSand, Texture::Tiles});
  Random random;
  for (int i = 0; i < enemies; ++i) {
    list.AddShape(Primitive::Sphere, FromGround(random.InCircle() * radius, 0.4f), kNoRotation, Vec3(0.8f),
                  {.color = colors::kRed, .eyes = true});
  }
}

double FrameMilliseconds(render::Renderer& renderer, const DrawList& list, int repeats) {
  return CpuMilliseconds(repeats, [&] {
    renderer.Draw(list, 1280, 720);
    render::gl::finish();
  });
}

void MeasureHordes(render::Renderer& renderer) {
  std::puts("\n| Enemies | In view | Draw calls | Triangles | Culling and batching, ms | Whole frame, CPU ms |");
  std::puts("|---:|---:|---:|---:|---:|---:|");
  for (const int enemies : {10, 1000, 10000, 100000}) {
    DrawList list;
    FillHorde(list, enemies);
    const render::Viewpoint view(list.camera, 1280, 720);
    const render::ShadowView sun(view, list.environment, render::kLowQuality.shadowMapSize);
    render::ShapeBatches batches;
    const double batching = CpuMilliseconds(50, [&] { batches.Build(list.Shapes(), view, sun); });
    const double frame = FrameMilliseconds(renderer, list, 10);
    const render::Statistics& last = renderer.LastFrame();
    std::printf("| %d | %zu | %d | %zu | %.2f | %.0f |\n", enemies, last.shapesDrawn - 1, last.drawCalls,
                last.triangles, batching, frame);
  }
}

// A hall with a pillar beside each of 64 places for a torch, 4 m apart. The torches that are lit are spread over it.
DrawList Hall(const Camera& camera, int torches, float range) {
  DrawList list;
  list.camera = camera;
  list.AddShape(Primitive::Box, {0, -0.5f, 0}, kNoRotation, {400, 1, 400}, {colors::kGray, Texture::Tiles});
  for (int i = 0; i < 64; ++i) {
    const int place = i * 27 % 64, row = place / 8;
    const Vec3 at{static_cast<float>(place % 8) * 4 - 14, 1, static_cast<float>(row) * 4 - 14};
    list.AddShape(Primitive::Cylinder, at + Vec3{0.8f, 0, 0}, kNoRotation, {0.6f, 2, 0.6f}, {colors::kSand});
    if (i < torches) list.AddLight(at, range, colors::kOrange);
  }
  return list;
}

void MeasureLights(render::Renderer& renderer) {
  constexpr int kRounds = 15;
  constexpr std::array kCounts{0, 1, 8, 64};
  constexpr Camera kAbove{{0, 30, 22}, {0, 0, 2}}, kLow{{0, 4, 34}, {0, 0, 10}};
  struct Scene {
    const char* name;
    Camera camera;
    float range;
  };
  std::puts("\n| Whole frame, CPU ms | No lights | 1 | 8 | 64 | 64 to 8 |\n|---|---:|---:|---:|---:|---:|");
  for (const Scene& scene :
       {Scene{"Range 2.5 m, from above", kAbove, 2.5f}, Scene{"Range 2.5 m, from low down", kLow, 2.5f},
        Scene{"Range 6 m, from above", kAbove, 6}, Scene{"Each lights the whole picture", kAbove, 200}}) {
    // The counts take turns, so that a change in the machine's speed affects them alike.
    std::array<std::vector<double>, kCounts.size()> times;
    for (int round = 0; round < kRounds; ++round) {
      for (std::size_t i = 0; i < kCounts.size(); ++i) {
        times[i].push_back(FrameMilliseconds(renderer, Hall(scene.camera, kCounts[i], scene.range), 1));
      }
    }
    std::printf("| %s |", scene.name);
    for (const std::vector<double>& column : times) std::printf(" %.0f |", bench::Median(column));
    std::printf(" %.2f |\n", bench::Median(times[3]) / bench::Median(times[2]));
  }
}

}  // namespace

int main(int argc, char** argv) {
  const std::string_view only = argc > 1 ? argv[1] : "";
  if (argc > 2 || (argc == 2 && only != "horde" && only != "lights")) {
    std::fputs("usage: render_bench [horde | lights]\n", stderr);
    return 2;
  }
  window::GlWindow window(render::kLowQuality);
  std::puts(render::gl::getString(render::gl::kRenderer));
  if (only != "lights") MeasureHordes(window.GetRenderer());
  if (only != "horde") MeasureLights(window.GetRenderer());
}
