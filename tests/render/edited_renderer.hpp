// A renderer whose shaders are changed on their way to the driver.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "render/renderer.hpp"

namespace butai::render {

/// Replaces `from` with `to` in each shader. It takes over the context of another renderer, which must draw no more.
class EditedRenderer {
 public:
  EditedRenderer(const Quality& quality, std::string_view from, std::string_view to) : from_(from), to_(to) {
    current = this;
    renderer_.emplace(Find, quality);
  }
  EditedRenderer(const EditedRenderer&) = delete;
  EditedRenderer& operator=(const EditedRenderer&) = delete;
  ~EditedRenderer() { gl::shaderSource = shaderSource_; }

  Image Draw(const DrawList& list, int width, int height) {
    renderer_->Draw(list, width, height);
    return renderer_->ReadPicture();
  }
  [[nodiscard]] int EditCount() const { return editCount_; }

 private:
  static void BUTAI_GL_CALL ShaderSource(gl::Id shader, int /*count*/, const char* const* texts, const int* /*sizes*/) {
    std::string source = texts[0];
    if (const std::size_t at = source.find(current->from_); at != std::string::npos) {
      source.replace(at, current->from_.size(), current->to_);
      ++current->editCount_;
    }
    const char* text = source.c_str();
    current->shaderSource_(shader, 1, &text, nullptr);
  }

  static void* Find(const char* glName) {
    std::string name = glName + 2;
    name[0] = static_cast<char>(name[0] - 'A' + 'a');
    if (name == "shaderSource") return reinterpret_cast<void*>(ShaderSource);
#define BUTAI_GL_ENTRY(result, function, ...) {#function, reinterpret_cast<void*>(gl::function)},
    return std::map<std::string, void*>{BUTAI_GL_FUNCTIONS(BUTAI_GL_ENTRY)}.at(name);
#undef BUTAI_GL_ENTRY
  }

  static inline EditedRenderer* current = nullptr;
  std::string from_, to_;
  decltype(gl::shaderSource) shaderSource_ = gl::shaderSource;
  int editCount_ = 0;
  std::optional<Renderer> renderer_;
};

}  // namespace butai::render
