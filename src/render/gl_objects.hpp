// Owners of OpenGL objects. Each must be destroyed while its context is current.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "butai/math/vector.hpp"
#include "render/gl.hpp"

namespace butai::render {

template <auto& Generate, auto& Delete>
class GlObject {
 public:
  GlObject() { Generate(1, &id_); }
  GlObject(const GlObject&) = delete;
  GlObject& operator=(const GlObject&) = delete;
  ~GlObject() { Delete(1, &id_); }

  operator gl::Id() const { return id_; }

 private:
  gl::Id id_ = 0;
};

using GlBuffer = GlObject<gl::genBuffers, gl::deleteBuffers>;
using GlFramebuffer = GlObject<gl::genFramebuffers, gl::deleteFramebuffers>;
using GlRenderbuffer = GlObject<gl::genRenderbuffers, gl::deleteRenderbuffers>;
using GlTexture = GlObject<gl::genTextures, gl::deleteTextures>;
using GlVertexArray = GlObject<gl::genVertexArrays, gl::deleteVertexArrays>;

/// Each texture keeps one unit, which every program knows under the same sampler name.
enum class TextureUnit { Patterns, Shadows, Glyphs, Bones, Image, EmissiveImage, PeelDepth };

/// Binds `texture` to its unit, and makes that unit the active one.
void BindTexture(TextureUnit unit, gl::Enum target, gl::Id texture);

/// Makes the active 2D texture smooth and clamped at its edges.
void SetSmoothClampedSampling();

/// Gives `texture`, which is the active one, storage for depth, and makes it the only target of the bound framebuffer.
void MakeDepthOnlyTarget(gl::Id texture, int width, int height);

bool HasExtension(std::string_view name);

/// Whether the driver has anisotropic filtering, which keeps textures sharp at low angles.
inline bool HasAnisotropy() { return HasExtension("GL_EXT_texture_filter_anisotropic"); }
inline constexpr int kAnisotropy = 8;

/// Gives the buffer new storage (orphaning), which lets the driver keep the old for draws that are still in flight.
template <class T>
void Upload(gl::Enum target, gl::Id buffer, std::span<const T> data, gl::Enum usage) {
  gl::bindBuffer(target, buffer);
  gl::bufferData(target, static_cast<std::ptrdiff_t>(data.size_bytes()), data.data(), usage);
}

/// What every shader starts with, on a desktop and in a browser.
inline constexpr std::string_view kOpenGlHeader = "#version 330 core\n";
inline constexpr std::string_view kWebGlHeader = R"(#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp sampler2DArray;
precision highp sampler2DShadow;
)";

class Program {
 public:
  /// Both sources follow `defines` and the declarations of frame_uniforms.hpp. Throws DriverError.
  Program(std::string_view vertex, std::string_view fragment, std::string_view defines = {});
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program() { gl::deleteProgram(id_); }

  void Use() const { gl::useProgram(id_); }
  void Set(const char* uniform, int value) const { gl::uniform1i(gl::getUniformLocation(id_, uniform), value); }
  void Set(const char* uniform, Vec4 v) const {
    gl::uniform4f(gl::getUniformLocation(id_, uniform), v.x, v.y, v.z, v.w);
  }

 private:
  gl::Id id_;
};

/// One input of a vertex shader. The fields of a struct are listed in order, and have no gaps.
struct Attribute {
  int count;
  gl::Enum type = gl::kFloat;
};

enum class AttributeRate { PerVertex, PerInstance };

/// Points the locations from `location` on at the structs that start `offset` bytes into the bound array buffer.
void SetAttributes(unsigned location, std::span<const Attribute> layout, AttributeRate rate, std::size_t offset = 0);

/// An offset into a buffer, which OpenGL takes in the form of a pointer.
inline const void* BufferOffset(std::size_t bytes) {
  return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr)
}

/// Colour and, if wanted, depth, to draw into.
class RenderTarget {
 public:
  /// Does nothing if the size is unchanged. No more than one sample means no anti-aliasing. Throws DriverError.
  void Resize(int width, int height, int samples, bool depth);
  /// Binds it for reading and drawing, with a viewport that covers it.
  void Bind() const;
  /// Stretches the colour over `framebuffer`, which is left bound.
  void CopyTo(gl::Id framebuffer, int width, int height) const;
  void CopyTo(const RenderTarget& other) const { CopyTo(other.framebuffer_, other.width_, other.height_); }

  [[nodiscard]] int Width() const { return width_; }
  [[nodiscard]] int Height() const { return height_; }

 private:
  GlFramebuffer framebuffer_;
  GlRenderbuffer color_, depth_;
  int width_ = 0, height_ = 0;
};

}  // namespace butai::render
