// What a frame of a horde costs at 1280 x 720, as the horde grows at a constant density.
#include <cstdio>
#include <ctime>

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

}  // namespace

int main() {
  window::GlWindow window(render::kLowQuality);
  render::Renderer& renderer = window.GetRenderer();
  std::printf("%s\n\n| Enemies | In view | Draw calls | Triangles | Culling and batching, ms | Whole frame, CPU ms |\n",
              render::gl::getString(render::gl::kRenderer));
  std::puts("|---:|---:|---:|---:|---:|---:|");
  for (const int enemies : {10, 1000, 10000, 100000}) {
    DrawList list;
    FillHorde(list, enemies);
    const render::Viewpoint view(list.camera, 1280, 720);
    const render::ShadowView sun(view, list.environment, render::kLowQuality.shadowMapSize);
    render::ShapeBatches batches;
    const double batching = CpuMilliseconds(50, [&] { batches.Build(list.Shapes(), view, sun); });
    const double frame = CpuMilliseconds(10, [&] {
      renderer.Draw(list, 1280, 720);
      render::gl::finish();
    });
    const render::Statistics& last = renderer.LastFrame();
    std::printf("| %d | %zu | %d | %zu | %.2f | %.0f |\n", enemies, last.shapesDrawn - 1, last.drawCalls,
                last.triangles, batching, frame);
  }
}
