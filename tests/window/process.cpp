#include "process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <sstream>
#include <stdexcept>
#include <thread>

#include "support/paths.hpp"

namespace butai::test {

Process::Process(std::vector<std::string> command) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::runtime_error("can't make a pipe");
  output_ = ends[0];
  fcntl(output_, F_SETPIPE_SZ, 4096);

  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  const int error = posix_spawnp(&id_, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  if (error != 0) throw std::runtime_error("can't start " + command[0]);
}

Process::~Process() {
  if (id_ > 0) {
    kill(id_, SIGTERM);
    Wait(std::chrono::seconds(3));  // Xvfb can sleep through the signal.
  }
  close(output_);
}

std::optional<std::string> Process::ReadLine(int milliseconds) {
  std::size_t end = 0;
  while ((end = unread_.find('\n')) == std::string::npos) {
    pollfd ready{output_, POLLIN, 0};
    std::array<char, 1024> bytes{};
    const ssize_t count = poll(&ready, 1, milliseconds) > 0 ? read(output_, bytes.data(), bytes.size()) : 0;
    if (count <= 0) return {};
    unread_.append(bytes.data(), count);
  }
  std::string line = unread_.substr(0, end);
  unread_.erase(0, end + 1);
  return line;
}

void Process::Interrupt() const { kill(id_, SIGTERM); }

int Process::Wait(std::chrono::seconds patience) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  int status = 0;
  while (waitpid(id_, &status, WNOHANG) == 0) {
    if (std::chrono::steady_clock::now() > deadline) kill(id_, SIGKILL);
    if (!ReadLine(0)) std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  id_ = -1;
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

// The server picks a free display, and prints its number when it is ready.
VirtualDisplay::VirtualDisplay()
    : server_({"Xvfb", "-displayfd", "1", "-screen", "0", "640x360x24", "-nolisten", "tcp", "-noreset"}) {
  const std::optional<std::string> number = server_.ReadLine();
  if (!number) throw std::runtime_error("Xvfb did not start");
  name_ = ":" + *number;
}

std::vector<std::string> VirtualDisplay::Running(const std::vector<std::string>& command) const {
  std::vector<std::string> whole = {"env",
                                    "DISPLAY=" + name_,
                                    "SDL_VIDEODRIVER=x11",
                                    "BUTAI_QUALITY=low",
                                    "MESA_GL_VERSION_OVERRIDE=3.3",
                                    "MESA_GLSL_VERSION_OVERRIDE=330"};
  // libdbus, which SDL uses under X, leaks a block when there is no bus.
  whole.push_back("LSAN_OPTIONS=print_suppressions=0:suppressions=" + SourcePath("tests/window/leaks.supp").string());
  whole.insert(whole.end(), command.begin(), command.end());
  return whole;
}

std::string VirtualDisplay::Xdotool(const std::string& arguments) const {
  std::vector<std::string> command = {"xdotool"};
  std::istringstream words(arguments);
  for (std::string word; words >> word;) command.push_back(word);
  Process xdotool(Running(command));
  std::string line = xdotool.ReadLine().value_or("");
  if (xdotool.Wait() != 0) throw std::runtime_error("xdotool " + arguments + " failed");
  return line;
}

}  // namespace butai::test
