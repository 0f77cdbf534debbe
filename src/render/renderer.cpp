#include "render/renderer.hpp"

#include <algorithm>

#include "contact_shadow_pass.hpp"
#include "frame_uniforms.hpp"
#include "line_pass.hpp"
#include "model_pass.hpp"
#include "shape_pass.hpp"
#include "sky_pass.hpp"
#include "sprite_pass.hpp"
#include "triangle_pass.hpp"

namespace butai::render {
namespace {

bool IsSoftwareRenderer() {
  const char* name = gl::getString(gl::kRenderer);
  const std::string_view renderer = name ? name : "";
  const auto names = {"llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"};
  return std::any_of(names.begin(), names.end(),
                     [&](const char* part) { return renderer.find(part) != renderer.npos; });
}

Quality ChooseQuality(std::optional<Quality> wanted) {
  Quality quality = wanted.value_or(IsSoftwareRenderer() ? kLowQuality : Quality{});
  int maxSamples = 0;
  gl::getIntegerv(gl::kMaxSamples, &maxSamples);
  quality.samples = std::min(quality.samples, maxSamples);
  return quality;
}

void Enable(gl::Enum capability, bool on) { (on ? gl::enable : gl::disable)(capability); }

enum class DrawState { Opaque, Translucent, TranslucentTwoSided, Overlay };

void SetState(DrawState state) {
  Enable(gl::kDepthTest, state != DrawState::Overlay);
  Enable(gl::kCullFace, state == DrawState::Opaque || state == DrawState::Translucent);
  Enable(gl::kBlend, state != DrawState::Opaque);
  gl::depthMask(state == DrawState::Opaque);
  gl::depthFunc(gl::kLessOrEqual);
  gl::blendFunc(gl::kOne, gl::kOneMinusSrcAlpha);
}

}  // namespace

struct Renderer::Passes {
  explicit Passes(const Quality& chosen) : quality(chosen) {}

  // The scene goes straight into the picture, unless it must be resolved or stretched.
  const RenderTarget& PrepareTargets(int width, int height) {
    const float pixels = static_cast<float>(width) * static_cast<float>(height);
    const auto limit = static_cast<float>(quality.maxScenePixels);
    const float scale = quality.samples <= 1 && limit > 0 && pixels > limit ? std::sqrt(limit / pixels) : 1;
    const auto scaled = [&](int length) { return std::max(1, static_cast<int>(static_cast<float>(length) * scale)); };
    const bool direct = quality.samples <= 1 && scale == 1;
    picture.Resize(width, height, 1, quality.samples <= 1);
    if (!direct) scene.Resize(scaled(width), scaled(height), quality.samples, true);
    return direct ? picture : scene;
  }

  void SetUniforms(const FrameUniforms& values) const {
    // Every program has this one block, which is at binding 0 by default.
    gl::bindBufferBase(gl::kUniformBuffer, 0, uniforms);
    gl::bufferData(gl::kUniformBuffer, sizeof values, &values, gl::kStreamDraw);
  }

  void Draw(const DrawList& list, int width, int height) {
    statistics = {};
    const RenderTarget& target = PrepareTargets(width, height);
    const Viewpoint view(list.camera, target.Width(), target.Height());
    const ShadowView sun(view, list.environment, quality.shadowMapSize);
    modelBatches.Build(list, view, sun);
    batches.Build(list.Shapes(), view, sun, modelBatches.lowest);
    sprites.Build(list, Viewpoint(list.camera, width, height));
    patterns.Bind(PatternSet(batches.patterns).set(kCloudPattern, quality.fineDetail));
    const FrameUniforms frame(list, view, sun);
    SetUniforms(frame);
    const LightLoop lights = frame.ChooseLightLoop();
    statistics.shapesDrawn = batches.inView;
    statistics.shapesCulled = list.Shapes().size() - batches.inView;
    statistics.modelsDrawn = modelBatches.inView;
    models.Begin(modelBatches, lights);

    SetState(DrawState::Opaque);
    shapes.DrawShadows(batches, [&](int cascade) { models.DrawShadows(cascade); });
    target.Bind();
    gl::clear(gl::kColorBufferBit | gl::kDepthBufferBit);
    models.DrawOpaque();
    shapes.DrawOpaque(batches, lights);
    sky.Draw();
    SetState(DrawState::TranslucentTwoSided);
    contactShadows.Draw(list.Shapes(), batches.contactShadowCasters, view);
    triangles.Draw(list.Triangles(), view);
    SetState(DrawState::Translucent);
    shapes.DrawTranslucent(batches, lights);
    models.DrawTranslucent(target);
    SetState(DrawState::TranslucentTwoSided);
    lines.Draw(list.Lines(), view);
    sprites.DrawInScene();

    if (&target != &picture) target.CopyTo(picture);
    picture.Bind();
    SetState(DrawState::Overlay);
    sprites.DrawOverlay();
  }

  Quality quality;
  Statistics statistics;
  ShapeBatches batches;
  Patterns patterns{quality};
  ModelBatches modelBatches{quality};
  Textures textures{quality};
  ShapePass shapes{quality, statistics, textures};
  ModelPass models{quality, statistics};
  TrianglePass triangles{statistics};
  SkyPass sky{quality, statistics};
  ContactShadowPass contactShadows{statistics};
  LinePass lines{statistics};
  SpritePass sprites{statistics, textures};
  GlBuffer uniforms;
  RenderTarget scene, picture;
};

Renderer::Renderer(gl::GetProcAddressFunction find, std::optional<Quality> quality) {
  gl::Load(find);
  passes_ = std::make_unique<Passes>(ChooseQuality(quality));
}

Renderer::~Renderer() = default;

void Renderer::Draw(const DrawList& list, int width, int height) {
  passes_->Draw(list, std::max(width, 1), std::max(height, 1));
}

void Renderer::Present() const {
  const RenderTarget& picture = passes_->picture;
  picture.CopyTo(0, picture.Width(), picture.Height());
}

Image Renderer::ReadPicture() const {
  const RenderTarget& picture = passes_->picture;
  Image image{picture.Width(), picture.Height(), {}};
  image.pixels.resize(static_cast<std::size_t>(image.width) * image.height);
  picture.Bind();
  gl::readPixels(0, 0, image.width, image.height, gl::kRgba, gl::kUnsignedByte, image.pixels.data());
  // OpenGL's rows run from the bottom.
  const auto row = [&](int y) { return image.pixels.begin() + std::ptrdiff_t{y} * image.width; };
  for (int y = 0; y < image.height / 2; ++y) std::swap_ranges(row(y), row(y + 1), row(image.height - 1 - y));
  return image;
}

const Statistics& Renderer::LastFrame() const { return passes_->statistics; }

}  // namespace butai::render
