#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <cstdio>
#include <new>
#include <vector>

#include "butai/core/version.hpp"
#include "command.hpp"
#include "platform/files.hpp"
#include "platform/log.hpp"
#include "platform/process.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace butai::tool {
namespace {

struct Subcommand {
  const char* name;
  const char* summary;
  Action (*add)(CLI::App&);
};

constexpr std::array kSubcommands{
    Subcommand{"check", "Read a level, say what it holds, and warn of likely mistakes", AddCheckCommand},
    Subcommand{"new", "Write a small game to start from", AddNewCommand},
    Subcommand{"path", "Find the cheapest route across a level, or check a scenario", AddPathCommand},
};

int Refuse(const std::string& message) {
  platform::Log("butai: " + message);
  return kExitBadInput;
}

// A flag that changed nothing is probably a mistake. Only the tool warns: a game may use one set of options for all
// levels.
void WarnOfUnusedFlags(const level::Level& level, const level::ReadOptions& options) {
  const SourcePosition where{level.file};
  const auto warnUnless = [&](bool applies, const std::string& flag) {
    if (!applies) platform::Warn(where, flag + " has no effect on this " + level.format);
  };
  if (options.costs) warnUnless(level.format == "CSV grid", "--costs");
  if (!options.layer.empty()) warnUnless(level.format == "Tiled map" || level.format == "LDtk level", "--layer");
  if (!options.name.empty()) warnUnless(level.format == "LDtk level", "--name");
  if (!options.legend.empty()) warnUnless(level.grid.has_value(), "--legend");
  if (options.scale != 1) warnUnless(level.mesh != nullptr, "--scale");
  if (!level.grid) return;
  for (const auto& entry : options.legend) {
    const auto matches = [&](const level::GridValue& held) {
      return held.text == entry.first || held.name == entry.first;
    };
    if (std::none_of(level.grid->values.begin(), level.grid->values.end(), matches)) {
      platform::Warn(where, "the legend names " + text::Quote(entry.first) + ", which no cell holds");
    }
  }
}

int Dispatch(std::vector<std::string> arguments) {
  CLI::App app("Starts games made with Butai, and checks and searches their levels.", "butai");
  app.footer("Exit status: 0 for success, 1 for a negative answer, 2 for bad usage or bad input.");
  app.require_subcommand(0, 1);
  app.allow_windows_style_options(false);  // or a path that starts with a slash would be taken for one
  bool json = false;
  const auto addCommonFlags = [&](CLI::App& command) {
    command.set_version_flag("--version", "butai " + std::string(kVersion));
    command.add_flag_callback("--json", [&] { json = true; }, "Print one line of JSON");
  };
  addCommonFlags(app);

  std::vector<std::string> names;
  std::vector<Action> actions;
  for (const Subcommand& subcommand : kSubcommands) {
    CLI::App& command = *app.add_subcommand(subcommand.name, subcommand.summary);
    names.emplace_back(subcommand.name);
    actions.push_back(subcommand.add(command));
    addCommonFlags(command);
  }

  const std::string first = arguments.size() > 1 ? arguments[1] : "-";
  if (!first.starts_with('-') && std::find(names.begin(), names.end(), first) == names.end()) {
    return Refuse("there is no command " + text::Quote(first) + text::DidYouMean(first, names) + "; see butai --help");
  }
  try {
    std::reverse(arguments.begin(), arguments.end());  // as CLI11 wants them
    if (!arguments.empty()) arguments.pop_back();
    app.parse(arguments);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    return Refuse(std::string(error.what()) + "; see butai " + (first.starts_with('-') ? "" : first + " ") + "--help");
  }
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (app.got_subcommand(names[i])) return actions[i](json ? Output::Json : Output::ForPeople);
  }
  std::fputs(app.help().c_str(), stderr);
  return kExitBadInput;
}

}  // namespace

void LevelFlags::AddTo(CLI::App& command) {
  command.add_option("--legend", legend_, "Costs for grid values; -1 is a wall")->type_name("S=2,W=4,T=-1");
  command.add_flag("--costs", options_.costs, "The cells of a CSV grid are costs");
  command.add_option("--layer", options_.layer, "The wall layer in Tiled or LDtk")->type_name("NAME");
  command.add_option("--name", options_.name, "The level in an LDtk project (default: the first)")->type_name("NAME");
  command.add_option("--encoding", options_.encoding, "The text's encoding, such as CP932 or WINDOWS-1252")
      ->type_name("NAME");
  command.add_option("--scale", scale_, "The metres in one unit of a mesh: 0.01 for centimetres")->type_name("F");
}

level::Level LevelFlags::Read(const std::string& path) const {
  level::ReadOptions options = options_;
  options.legend = level::ParseLegend(legend_);
  const std::optional<double> scale = text::ParseNumber(scale_);
  if (!scale) throw InputError({}, "--scale is " + text::Quote(scale_) + ", but must be a number, such as 0.01");
  options.scale = static_cast<float>(std::clamp(*scale, 0.0, 1e30));
  level::Level level = level::Read(path, options);
  for (const level::Warning& warning : level.warnings) platform::Warn(warning.where, warning.text);
  WarnOfUnusedFlags(level, options);
  return level;
}

}  // namespace butai::tool

int main(int argc, char** argv) {
  using namespace butai::tool;
  try {
    const int status = Dispatch(butai::platform::Arguments(argc, argv));
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) return Refuse("the output can't be written");
    return status;
  } catch (const butai::InputError& error) {
    if (error.Where().file.empty()) return Refuse(error.what());
    butai::platform::Log(error.what());
    return kExitBadInput;
  } catch (const std::bad_alloc&) {
    return Refuse("there isn't enough memory");
  } catch (const std::exception& error) {
    return Refuse(error.what());
  }
}
