// Runs the project's programs as a user would.
#pragma once

#include <cstdlib>
#include <fstream>
#include <iterator>
#include <string>
#include <string_view>
#include <vector>

#include "platform/files.hpp"
#include "support/paths.hpp"

#ifndef _WIN32
#include <sys/wait.h>
#endif

namespace butai::test {

struct ToolResult {
  int status = -1;
  std::string out;
  std::string err;
};

/// Read in text mode, as it was printed, so that lines end in "\n" on Windows too.
inline std::string ReadPrinted(const std::string& path) {
  std::ifstream file(platform::ToPath(path));
  return {std::istreambuf_iterator<char>(file), {}};
}

/// No argument may hold a double quote, a dollar or a backquote.
inline ToolResult RunTool(const std::vector<std::string>& arguments, std::string_view program = "butai") {
  const ScratchFolder folder;
  const std::string out = platform::ToUtf8(folder.Path("out"));
  const std::string err = platform::ToUtf8(folder.Path("err"));
  const auto quoted = [](const std::string& word) { return '"' + word + '"'; };
  std::string command = quoted(platform::ToUtf8(ProgramPath(program)));
  for (const std::string& argument : arguments) command.append(" ").append(quoted(argument));
  command.append(" >").append(quoted(out)).append(" 2>").append(quoted(err));
#ifdef _WIN32
  const int status = _wsystem(platform::ToPath(quoted(command)).c_str());
#else
  const int waited = std::system(command.c_str());
  const int status = WIFEXITED(waited) ? WEXITSTATUS(waited) : -1;
#endif
  return {status, ReadPrinted(out), ReadPrinted(err)};
}

}  // namespace butai::test
