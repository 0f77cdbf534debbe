// The flags that ask for a picture, for both `butai check` and `butai path`.
#pragma once

#include <optional>
#include <string>

#include "butai/level/level.hpp"

namespace CLI {
class App;
}

namespace butai::tool {

/// --png and --png-below.
class PictureFlags {
 public:
  void AddTo(CLI::App& command, const std::string& help);
  /// Empty if no picture is wanted.
  [[nodiscard]] const std::string& File() const { return file_; }
  /// The height above which nothing is drawn. Throws InputError if it is given for anything but a mesh.
  [[nodiscard]] std::optional<float> Below(const level::Level* level) const;

 private:
  std::string file_;
  std::optional<std::string> below_;
};

}  // namespace butai::tool
