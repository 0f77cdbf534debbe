// Runs the project's programs as a user would.
#pragma once

#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

#include "support/paths.hpp"
#include "text/files.hpp"

#ifndef _WIN32
#include <sys/wait.h>
#endif

namespace butai::test {

struct ToolResult {
  int status = -1;
  std::string out;
  std::string err;
};

/// No argument may hold a double quote, a dollar or a backquote.
inline ToolResult RunTool(const std::vector<std::string>& arguments, std::string_view program = "butai") {
  const ScratchFolder folder;
  const std::string out = text::ToUtf8(folder.Path("out"));
  const std::string err = text::ToUtf8(folder.Path("err"));
  const auto quoted = [](const std::string& word) { return '"' + word + '"'; };
  std::string command = quoted(text::ToUtf8(ProgramPath(program)));
  for (const std::string& argument : arguments) command.append(" ").append(quoted(argument));
  command.append(" >").append(quoted(out)).append(" 2>").append(quoted(err));
#ifdef _WIN32
  const int status = _wsystem(text::ToPath(quoted(command)).c_str());
#else
  const int waited = std::system(command.c_str());
  const int status = WIFEXITED(waited) ? WEXITSTATUS(waited) : -1;
#endif
  return {status, text::ReadFile(out), text::ReadFile(err)};
}

}  // namespace butai::test
