#include "picture_flags.hpp"

#include <CLI/CLI.hpp>

#include "pairs.hpp"
#include "platform/log.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace butai::tool {

void PictureFlags::AddTo(CLI::App& command, const std::string& help) {
  CLI::Option* png = command.add_option("--png", file_, help)->type_name("FILE");
  command.add_option("--png-below", below_, "On a mesh, draw only the highest floors at or below this height")
      ->type_name("Y")
      ->needs(png);
}

std::optional<float> PictureFlags::Below(const level::Level* level) const {
  if (!below_) return std::nullopt;
  if (level == nullptr || !level->mesh)
    throw InputError({level != nullptr ? level->file : ""}, "--png-below is for a mesh, and this is not one");
  const std::optional<double> height = text::ParseNumber(*below_);
  if (!height) throw InputError({}, "--png-below is " + text::Quote(*below_) + ", but must be a height, such as 3.5");
  if (ToCoordinate(*height) < level->mesh->Bounds().low.y)
    platform::Warn({level->file}, "--png-below is under the whole level, so the picture is empty");
  return ToCoordinate(*height);
}

}  // namespace butai::tool
