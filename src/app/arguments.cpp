#include "arguments.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>

#include "butai/core.hpp"
#include "text/strings.hpp"

namespace butai::app {
namespace {

void Declare(CLI::App& parser, const CommandFlag& flag, const std::string& group, std::vector<GivenFlag>& given) {
  const bool isWellNamed = flag.name.size() > 2 && flag.name.starts_with("--") && text::IsLetter(flag.name[2]) &&
                           std::all_of(flag.name.begin(), flag.name.end(),
                                       [](char c) { return text::IsLetter(c) || text::IsDigit(c) || c == '-'; });
  if (!isWellNamed || !flag.take || parser.get_option_no_throw(flag.name) != nullptr) {
    ReportMisuse("The flag " + text::Quote(flag.name) +
                 " needs a function, and a name such as \"--enemies\" that no other flag has.");
  }
  const auto note = [&given, &flag](const CLI::results_t& values) {
    const auto isSame = [&](const GivenFlag& other) { return other.name == flag.name; };
    if (!flag.repeats && std::any_of(given.begin(), given.end(), isSame)) {
      throw InputError({}, flag.name + " may be given only once");
    }
    if (flag.valueName.empty()) {
      given.push_back({flag.name, ""});
    } else if (values.empty() || values.back().empty() || values.back().starts_with("--")) {
      throw InputError({}, flag.name + " needs a value: " + flag.name + " " + flag.valueName);
    } else {
      given.push_back({flag.name, values.back()});
    }
    return true;
  };
  CLI::Option* option = parser.add_option(flag.name, note, flag.help)->group(group)->trigger_on_parse();
  if (flag.valueName.empty()) {
    option->expected(0)->disable_flag_override();
  } else {
    option->type_name(flag.valueName);
  }
}

}  // namespace

std::optional<std::vector<GivenFlag>> SplitArguments(const std::string& program, std::vector<std::string> arguments,
                                                     std::span<const CommandFlag> common,
                                                     std::span<const CommandFlag> own) {
  CLI::App parser("A game made with Butai.", program);
  parser.footer("Exit status: 0 for success, 1 for a mismatch, 2 for bad usage or bad input.");
  parser.set_version_flag("--version", program + " (Butai " + std::string(kVersion) + ")");
  parser.allow_extras()->allow_windows_style_options(false);
  std::vector<GivenFlag> given;
  for (const CommandFlag& flag : common) Declare(parser, flag, "Options", given);
  for (const CommandFlag& flag : own) Declare(parser, flag, "This game", given);

  const std::string hint = "; see " + program + " --help";
  try {
    std::reverse(arguments.begin(), arguments.end());  // as CLI11 wants them
    parser.parse(arguments);
  } catch (const CLI::Success& request) {
    parser.exit(request);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw InputError({}, error.what() + hint);
  }
  const std::vector<std::string> extras = parser.remaining();
  if (extras.empty()) return given;
  std::vector<std::string> names;
  for (const CLI::Option* option : parser.get_options()) names.push_back(option->get_name());
  throw InputError({}, "there is no flag " + text::Quote(extras[0]) + text::DidYouMean(extras[0], names) + hint);
}

}  // namespace butai::app
