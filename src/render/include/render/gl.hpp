// The part of OpenGL 3.3 that the renderer uses, all of which WebGL 2 also has.
// It is declared here because Windows ships headers and a library for OpenGL 1.1 only.
#pragma once

#include <cstddef>
#include <stdexcept>

#include "platform/gl_call.hpp"

namespace butai::render {

/// The graphics driver can't do what the renderer needs.
class DriverError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

namespace gl {

using Enum = unsigned;
using Id = unsigned;
using Bool = unsigned char;

inline constexpr Enum kOne = 1, kTriangles = 4, kTriangleStrip = 5, kLessOrEqual = 0x0203, kOneMinusSrcAlpha = 0x0303;
inline constexpr Enum kDepthBufferBit = 0x0100, kColorBufferBit = 0x4000;
inline constexpr Enum kCullFace = 0x0B44, kDepthTest = 0x0B71, kBlend = 0x0BE2, kPolygonOffsetFill = 0x8037;
inline constexpr Enum kUnsignedByte = 0x1401, kUnsignedShort = 0x1403, kUnsignedInt = 0x1405, kFloat = 0x1406;
inline constexpr Enum kDepthComponent = 0x1902, kRgba = 0x1908, kRg = 0x8227;
inline constexpr Enum kDepthComponent24 = 0x81A6, kRgba8 = 0x8058, kRg8 = 0x822B, kRgba32F = 0x8814;
inline constexpr Enum kRenderer = 0x1F01, kExtensions = 0x1F03, kNumExtensions = 0x821D, kMaxSamples = 0x8D57;
inline constexpr Enum kTexture2D = 0x0DE1, kTexture2DArray = 0x8C1A, kTexture0 = 0x84C0, kUnpackAlignment = 0x0CF5;
inline constexpr Enum kTextureMagFilter = 0x2800, kTextureMinFilter = 0x2801, kTextureMaxAnisotropy = 0x84FE;
inline constexpr Enum kTextureWrapS = 0x2802, kTextureWrapT = 0x2803, kClampToEdge = 0x812F;
inline constexpr Enum kRepeat = 0x2901, kMirroredRepeat = 0x8370;
inline constexpr Enum kNearest = 0x2600, kLinear = 0x2601, kLinearMipmapNearest = 0x2701, kLinearMipmapLinear = 0x2703;
inline constexpr Enum kTextureCompareMode = 0x884C, kTextureCompareFunc = 0x884D, kCompareRefToTexture = 0x884E;
inline constexpr Enum kArrayBuffer = 0x8892, kElementArrayBuffer = 0x8893, kUniformBuffer = 0x8A11;
inline constexpr Enum kStreamDraw = 0x88E0, kStaticDraw = 0x88E4;
inline constexpr Enum kFragmentShader = 0x8B30, kVertexShader = 0x8B31, kLinkStatus = 0x8B82;
inline constexpr Enum kReadFramebuffer = 0x8CA8, kDrawFramebuffer = 0x8CA9, kFramebuffer = 0x8D40;
inline constexpr Enum kRenderbuffer = 0x8D41, kFramebufferComplete = 0x8CD5;
inline constexpr Enum kColorAttachment0 = 0x8CE0, kDepthAttachment = 0x8D00;

// clang-format off
#define BUTAI_GL_FUNCTIONS(X) \
  X(void, activeTexture, Enum) \
  X(void, attachShader, Id, Id) \
  X(void, bindBuffer, Enum, Id) \
  X(void, bindBufferBase, Enum, unsigned, Id) \
  X(void, bindFramebuffer, Enum, Id) \
  X(void, bindRenderbuffer, Enum, Id) \
  X(void, bindTexture, Enum, Id) \
  X(void, bindVertexArray, Id) \
  X(void, blendFunc, Enum, Enum) \
  X(void, blitFramebuffer, int, int, int, int, int, int, int, int, Enum, Enum) \
  X(void, bufferData, Enum, std::ptrdiff_t, const void*, Enum) \
  X(Enum, checkFramebufferStatus, Enum) \
  X(void, clear, Enum) \
  X(void, colorMask, Bool, Bool, Bool, Bool) \
  X(void, compileShader, Id) \
  X(Id, createProgram, void) \
  X(Id, createShader, Enum) \
  X(void, deleteBuffers, int, const Id*) \
  X(void, deleteFramebuffers, int, const Id*) \
  X(void, deleteProgram, Id) \
  X(void, deleteRenderbuffers, int, const Id*) \
  X(void, deleteShader, Id) \
  X(void, deleteTextures, int, const Id*) \
  X(void, deleteVertexArrays, int, const Id*) \
  X(void, depthFunc, Enum) \
  X(void, depthMask, Bool) \
  X(void, disable, Enum) \
  X(void, drawArraysInstanced, Enum, int, int, int) \
  X(void, drawBuffers, int, const Enum*) \
  X(void, drawElementsInstanced, Enum, int, Enum, const void*, int) \
  X(void, enable, Enum) \
  X(void, enableVertexAttribArray, unsigned) \
  X(void, finish, void) \
  X(void, framebufferRenderbuffer, Enum, Enum, Enum, Id) \
  X(void, framebufferTexture2D, Enum, Enum, Enum, Id, int) \
  X(void, genBuffers, int, Id*) \
  X(void, genFramebuffers, int, Id*) \
  X(void, genRenderbuffers, int, Id*) \
  X(void, genTextures, int, Id*) \
  X(void, genVertexArrays, int, Id*) \
  X(void, generateMipmap, Enum) \
  X(Enum, getError, void) \
  X(void, getIntegerv, Enum, int*) \
  X(void, getProgramInfoLog, Id, int, int*, char*) \
  X(void, getProgramiv, Id, Enum, int*) \
  X(void, getShaderInfoLog, Id, int, int*, char*) \
  X(const char*, getString, Enum) \
  X(const char*, getStringi, Enum, unsigned) \
  X(int, getUniformLocation, Id, const char*) \
  X(void, linkProgram, Id) \
  X(void, pixelStorei, Enum, int) \
  X(void, polygonOffset, float, float) \
  X(void, readBuffer, Enum) \
  X(void, readPixels, int, int, int, int, Enum, Enum, void*) \
  X(void, renderbufferStorageMultisample, Enum, int, Enum, int, int) \
  X(void, shaderSource, Id, int, const char* const*, const int*) \
  X(void, texImage2D, Enum, int, Enum, int, int, int, Enum, Enum, const void*) \
  X(void, texImage3D, Enum, int, Enum, int, int, int, int, Enum, Enum, const void*) \
  X(void, texParameteri, Enum, Enum, Enum) \
  X(void, texSubImage2D, Enum, int, int, int, int, int, Enum, Enum, const void*) \
  X(void, texSubImage3D, Enum, int, int, int, int, int, int, int, Enum, Enum, const void*) \
  X(void, uniform1i, int, int) \
  X(void, uniform4f, int, float, float, float, float) \
  X(void, useProgram, Id) \
  X(void, vertexAttribDivisor, unsigned, unsigned) \
  X(void, vertexAttribPointer, unsigned, int, Enum, Bool, int, const void*) \
  X(void, viewport, int, int, int, int)
// clang-format on

// NOLINTNEXTLINE(bugprone-macro-parentheses): the arguments are a type and a name.
#define BUTAI_GL_DECLARE(result, name, ...) inline result(BUTAI_GL_CALL* name)(__VA_ARGS__) = nullptr;
BUTAI_GL_FUNCTIONS(BUTAI_GL_DECLARE)
#undef BUTAI_GL_DECLARE

using GetProcAddressFunction = void* (*)(const char* name);

/// Finds every function above in the current context, or throws DriverError.
void Load(GetProcAddressFunction find);

}  // namespace gl
}  // namespace butai::render
