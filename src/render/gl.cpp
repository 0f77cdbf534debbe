#include "render/gl.hpp"

#include <string>

namespace butai::render::gl {
namespace {

template <class Function>
void LoadFunction(GetProcAddressFunction find, Function& function, const char* shortName) {
  std::string name = std::string("gl") + shortName;
  name[2] = static_cast<char>(name[2] - 'a' + 'A');
  function = reinterpret_cast<Function>(find(name.c_str()));
  if (!function) throw DriverError("the graphics driver lacks " + name + ", which is part of OpenGL 3.3");
}

}  // namespace

void Load(GetProcAddressFunction find) {
#define BUTAI_GL_LOAD(result, name, ...) LoadFunction(find, name, #name);
  BUTAI_GL_FUNCTIONS(BUTAI_GL_LOAD)
#undef BUTAI_GL_LOAD
}

}  // namespace butai::render::gl
