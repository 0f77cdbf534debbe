// What a frame of animated characters costs at 1280 x 720, as there are more of them before the same camera.
// Each plays its own moment of a clip, fades to another every second, and holds an object at a joint.
#include <algorithm>
#include <cstdio>
#include <ctime>

#include "butai/stage.hpp"
#include "render/model_batches.hpp"
#include "window/gl_window.hpp"

namespace {

using namespace butai;

constexpr int kColumns = 20, kRows = 10;
constexpr double kTarget = 12;

struct ClipSwitcher : Behaviour {
  const ModelInfo* info;
  explicit ClipSwitcher(const ModelInfo& model) : info(&model) {}

  void OnUpdate(float /*dt*/) override {
    const std::int64_t turn = (GetStage().TickCount() + std::int64_t{Owner().Id()} * 7) / 60 + Owner().Id();
    GetComponent<Animator>().Play(info->clips[static_cast<std::size_t>(turn) % info->clips.size()].name);
  }
};

// Any number of them is spread over the same rows, so that they are as large on the screen.
void BuildCrowd(Stage& stage, AssetName file, const ModelInfo& info, AssetName joint, int count) {
  AddFloor(stage, {200, 200});
  stage.GetCamera() = {{0, 14, 26}, {0, 0, 0}};
  for (int i = 0; i < count; ++i) {
    GameObject& character = stage.AddGameObject();
    const int row = i % kRows, column = (i / kRows + 7 * row) % kColumns;
    character.SetPosition(Vec3(column - kColumns / 2, 0, row - kRows / 2) * 1.5f);
    character.AddComponent(Model{.file = file, .scale = 1.8f / (info.high.y - info.low.y)});
    character.AddComponent(Animator());
    character.AddComponent(ClipSwitcher(info));
    GameObject& held = stage.AddGameObject();
    held.AddComponent(Model{.size = Vec3{0.1f, 0.8f, 0.1f}});
    AttachToJoint(held, character, joint);
  }
}

// The least of several rounds. It is of the whole process, so the threads of a software renderer
// count.
template <class Work>
double CpuMilliseconds(int repeats, Work work) {
  double least = 1e30;
  for (int round = 0; round < 5; ++round) {
    const std::clock_t start = std::clock();
    for (int i = 0; i < repeats; ++i) work();
    least = std::min(least, 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / repeats);
  }
  return least;
}

struct Cost {
  double butai, whole;
};

Cost Measure(render::Renderer& renderer, AssetName file, const ModelInfo& info, AssetName joint, int count) {
  Stage stage;
  BuildCrowd(stage, file, info, joint, count);
  DrawList list;
  const auto step = [&] {
    stage.Step();
    list.Clear();
    stage.Draw(list, 0.5f);
  };
  render::ModelBatches batches(render::kLowQuality);
  // Fewer characters get more ticks, so that both play about as many clips.
  const double butai = CpuMilliseconds(24000 / count, [&] {
    step();
    const render::Viewpoint view(list.camera, 1280, 720);
    batches.Build(list, view, render::ShadowView(view, list.environment, render::kLowQuality.shadowMapSize));
  });
  const double whole = CpuMilliseconds(2, [&] {
    step();
    renderer.Draw(list, 1280, 720);
    render::gl::finish();
  });
  const render::Statistics& last = renderer.LastFrame();
  std::printf("| %d | %zu | %d | %zu | %.3f | %.0f |\n", count, last.modelsDrawn, last.drawCalls, last.triangles, butai,
              whole);
  return {butai, whole};
}

}  // namespace

int main(int argc, char** argv) {
  const ModelInfo info = argc == 3 ? LoadModel(argv[1]) : ModelInfo{};
  if (info.clips.empty()) {
    std::fputs("usage: animation_bench MODEL JOINT, where MODEL is a glTF file with clips\n", stderr);
    return 2;
  }
  window::GlWindow window(render::kLowQuality);
  std::printf("%s; %zu triangles, %zu nodes\n\n", render::gl::getString(render::gl::kRenderer), info.triangles,
              info.nodes.size());
  std::puts(
      "| Characters | In view | Draw calls | Triangles | Tick, poses and batches, CPU ms | Whole frame, CPU ms |");
  std::puts("|---:|---:|---:|---:|---:|---:|");
  const Cost few = Measure(window.GetRenderer(), argv[1], info, argv[2], 20);
  const Cost many = Measure(window.GetRenderer(), argv[1], info, argv[2], 200);
  std::printf("\n200 cost %.1f times as much as 20 without the driver, and %.1f times with it; the target is %.0f\n",
              many.butai / few.butai, many.whole / few.whole, kTarget);
  return many.butai <= kTarget * few.butai && many.whole <= kTarget * few.whole ? 0 : 1;
}
