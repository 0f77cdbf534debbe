#pragma once

#include <string>
#include <string_view>

namespace butai::level {

/// The path of a file that another names, relative to that file's folder.
std::string PathBeside(const std::string& file, std::string_view relative);

}  // namespace butai::level
