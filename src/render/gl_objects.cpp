#include "gl_objects.hpp"

#include <string>

#include "frame_uniforms.hpp"
#include "platform/browser.hpp"

namespace butai::render {
namespace {

// Another library, such as the inspector's or a screen recorder's, may have left some. There is one of each kind at
// most.
void ClearErrors() {
  constexpr int kErrorKinds = 8;
  for (int kind = 0; kind < kErrorKinds && gl::getError() != 0; ++kind) {
  }
}

// Returns the compiler's log.
std::string AttachShader(gl::Id program, gl::Enum type, std::string_view defines, std::string_view body) {
  std::string source(platform::kIsBrowser ? kWebGlHeader : kOpenGlHeader);
  source.append(defines).append(kFrameUniformsSource).append(body);
  const char* text = source.c_str();
  const gl::Id shader = gl::createShader(type);
  gl::shaderSource(shader, 1, &text, nullptr);
  gl::compileShader(shader);
  std::array<char, 2048> log{};
  gl::getShaderInfoLog(shader, static_cast<int>(log.size()), nullptr, log.data());
  gl::attachShader(program, shader);
  gl::deleteShader(shader);
  return log.data();
}

int BytesOf(const Attribute& attribute) {
  return attribute.count * (attribute.type == gl::kFloat ? 4 : attribute.type == gl::kUnsignedShort ? 2 : 1);
}

}  // namespace

void BindTexture(TextureUnit unit, gl::Enum target, gl::Id texture) {
  gl::activeTexture(gl::kTexture0 + static_cast<gl::Enum>(unit));
  gl::bindTexture(target, texture);
}

void SetSmoothClampedSampling() {
  gl::texParameteri(gl::kTexture2D, gl::kTextureMinFilter, gl::kLinear);
  gl::texParameteri(gl::kTexture2D, gl::kTextureMagFilter, gl::kLinear);
  gl::texParameteri(gl::kTexture2D, gl::kTextureWrapS, gl::kClampToEdge);
  gl::texParameteri(gl::kTexture2D, gl::kTextureWrapT, gl::kClampToEdge);
}

void MakeDepthOnlyTarget(gl::Id texture, int width, int height) {
  gl::texImage2D(gl::kTexture2D, 0, gl::kDepthComponent24, width, height, 0, gl::kDepthComponent, gl::kUnsignedInt,
                 nullptr);
  gl::framebufferTexture2D(gl::kFramebuffer, gl::kDepthAttachment, gl::kTexture2D, texture, 0);
  const gl::Enum noColor = 0;
  gl::drawBuffers(1, &noColor);
  gl::readBuffer(noColor);
}

bool HasExtension(std::string_view name) {
  int count = 0;
  gl::getIntegerv(gl::kNumExtensions, &count);
  for (int i = 0; i < count; ++i) {
    if (gl::getStringi(gl::kExtensions, i) == name) return true;
  }
  return false;
}

Program::Program(std::string_view vertex, std::string_view fragment, std::string_view defines)
    : id_(gl::createProgram()) {
  std::string compilerLog = AttachShader(id_, gl::kVertexShader, defines, vertex);
  compilerLog += AttachShader(id_, gl::kFragmentShader, defines, fragment);
  gl::linkProgram(id_);
  int linked = 0;
  gl::getProgramiv(id_, gl::kLinkStatus, &linked);
  if (!linked) {
    std::array<char, 2048> log{};
    gl::getProgramInfoLog(id_, static_cast<int>(log.size()), nullptr, log.data());
    gl::deleteProgram(id_);
    throw DriverError("the graphics driver refused a shader: " + compilerLog + log.data());
  }
  Use();
  Set("uPatterns", static_cast<int>(TextureUnit::Patterns));
  Set("uShadows", static_cast<int>(TextureUnit::Shadows));
  Set("uGlyphs", static_cast<int>(TextureUnit::Glyphs));
  Set("uBones", static_cast<int>(TextureUnit::Bones));
  Set("uImage", static_cast<int>(TextureUnit::Image));
  Set("uEmissiveImage", static_cast<int>(TextureUnit::EmissiveImage));
  Set("uPeelDepth", static_cast<int>(TextureUnit::PeelDepth));
}

void SetAttributes(unsigned location, std::span<const Attribute> layout, AttributeRate rate, std::size_t offset) {
  int stride = 0;
  for (const Attribute& attribute : layout) stride += BytesOf(attribute);
  for (const Attribute& attribute : layout) {
    gl::enableVertexAttribArray(location);
    gl::vertexAttribPointer(location, attribute.count, attribute.type, true, stride, BufferOffset(offset));
    gl::vertexAttribDivisor(location, rate == AttributeRate::PerInstance ? 1 : 0);
    offset += BytesOf(attribute);
    ++location;
  }
}

void RenderTarget::Resize(int width, int height, int samples, bool depth) {
  if (width == width_ && height == height_) return;
  ClearErrors();
  gl::bindFramebuffer(gl::kFramebuffer, framebuffer_);
  const auto attach = [&](gl::Id renderbuffer, gl::Enum format, gl::Enum attachment) {
    gl::bindRenderbuffer(gl::kRenderbuffer, renderbuffer);
    gl::renderbufferStorageMultisample(gl::kRenderbuffer, samples > 1 ? samples : 0, format, width, height);
    gl::framebufferRenderbuffer(gl::kFramebuffer, attachment, gl::kRenderbuffer, renderbuffer);
  };
  attach(color_, gl::kRgba8, gl::kColorAttachment0);
  if (depth) attach(depth_, gl::kDepthComponent24, gl::kDepthAttachment);
  if (gl::getError() != 0 || gl::checkFramebufferStatus(gl::kFramebuffer) != gl::kFramebufferComplete) {
    throw DriverError("the graphics driver can't make a picture of " + std::to_string(width) + " x " +
                      std::to_string(height) + " pixels");
  }
  width_ = width;
  height_ = height;
}

void RenderTarget::Bind() const {
  gl::bindFramebuffer(gl::kFramebuffer, framebuffer_);
  gl::viewport(0, 0, width_, height_);
}

void RenderTarget::CopyTo(gl::Id framebuffer, int width, int height) const {
  gl::bindFramebuffer(gl::kReadFramebuffer, framebuffer_);
  gl::bindFramebuffer(gl::kDrawFramebuffer, framebuffer);
  const bool sameSize = width == width_ && height == height_;
  gl::blitFramebuffer(0, 0, width_, height_, 0, 0, width, height, gl::kColorBufferBit,
                      sameSize ? gl::kNearest : gl::kLinear);
}

}  // namespace butai::render
