// Child processes on Linux and macOS.
#ifndef _WIN32

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <mutex>
#include <system_error>

#include "butai/core/input_error.hpp"
#include "platform/child_process.hpp"
#include "platform/paths.hpp"
#include "platform/process.hpp"

extern char** environ;  // NOLINT(readability-redundant-declaration): macOS doesn't declare it.

namespace butai::platform {
namespace {

void (*crashHandler)(CrashCause) = nullptr;

void OnFatalSignal(int number) {
  const bool isMemory = number == SIGSEGV || number == SIGBUS;
  const CrashCause other = number == SIGABRT ? CrashCause::Abort : CrashCause::Other;
  crashHandler(isMemory ? CrashCause::BadMemory : number == SIGFPE ? CrashCause::Arithmetic : other);
  _exit(1);
}

std::byte* MapShared(int file) {
  void* memory = mmap(nullptr, Channel::kSharedBytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  return memory != MAP_FAILED ? static_cast<std::byte*>(memory) : nullptr;
}

[[noreturn]] void RefuseToStart(int error) {
  throw InputError({}, "a second copy of the program can't be started: " + std::generic_category().message(error));
}

// Returns 0 or the error.
int SpawnSelf(pid_t& process, const std::vector<std::string>& arguments, const std::string& variable) {
  std::vector<char*> argv;
  argv.reserve(arguments.size() + 1);
  for (const std::string& argument : arguments) argv.push_back(const_cast<char*>(argument.c_str()));
  argv.push_back(nullptr);
  std::vector<char*> environment{const_cast<char*>(variable.c_str())};
  for (char** entry = environ; *entry != nullptr; ++entry) environment.push_back(*entry);
  environment.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int error =
      posix_spawn(&process, ProgramFile().c_str(), &actions, &attributes, argv.data(), environment.data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

}  // namespace

std::optional<Channel> Channel::ToParent() {
  int socket = -1;
  int memory = -1;
  if (std::sscanf(EnvironmentVariable(kVariable).c_str(), "%d %d", &socket, &memory) != 2) return std::nullopt;
  // So that a program which the game starts is no such child, and doesn't keep the link open.
  unsetenv(kVariable);
  fcntl(socket, F_SETFD, FD_CLOEXEC);
  Channel channel;
  channel.input_ = channel.output_ = socket;
  channel.shared_ = MapShared(memory);
  close(memory);
  return channel.shared_ != nullptr ? std::optional(channel) : std::nullopt;
}

std::size_t Channel::WriteSome(std::string_view bytes) const {
  for (;;) {
    const ssize_t count = send(static_cast<int>(output_), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (count >= 0 || errno != EINTR) return count > 0 ? static_cast<std::size_t>(count) : 0;
  }
}

std::size_t Channel::ReadSome(char* bytes, std::size_t count) const {
  for (;;) {
    const ssize_t got = read(static_cast<int>(input_), bytes, count);
    if (got >= 0 || errno != EINTR) return got > 0 ? static_cast<std::size_t>(got) : 0;
  }
}

ChildProcess::ChildProcess(const std::vector<std::string>& arguments) {
  // Or a child that another thread starts would inherit this one's end, and keep it open.
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  const auto closeFile = [](std::FILE* file) { std::fclose(file); };
  const std::unique_ptr<std::FILE, decltype(closeFile)> memory(std::tmpfile(), closeFile);
  std::array<int, 2> ends{};
  if (memory == nullptr || ftruncate(fileno(memory.get()), Channel::kSharedBytes) != 0 ||
      socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0)
    RefuseToStart(errno);
  fcntl(ends[0], F_SETFD, FD_CLOEXEC);
  fcntl(fileno(memory.get()), F_SETFD, 0);
  channel_.input_ = channel_.output_ = ends[0];
  channel_.shared_ = MapShared(fileno(memory.get()));
  const std::string variable =
      std::string(Channel::kVariable) + "=" + std::to_string(ends[1]) + " " + std::to_string(fileno(memory.get()));
  pid_t process = 0;
  const int error = channel_.shared_ != nullptr ? SpawnSelf(process, arguments, variable) : ENOMEM;
  close(ends[1]);
  process_ = process;
  if (error == 0) return;
  close(ends[0]);
  if (channel_.shared_ != nullptr) munmap(channel_.shared_, Channel::kSharedBytes);
  RefuseToStart(error);
}

ChildProcess::~ChildProcess() {
  const auto process = static_cast<pid_t>(process_);
  kill(process, SIGKILL);
  while (waitpid(process, nullptr, 0) < 0 && errno == EINTR) {
  }
  close(static_cast<int>(channel_.input_));
  munmap(channel_.shared_, Channel::kSharedBytes);
}

void HandleCrashes(void (*handler)(CrashCause cause)) {
  static std::array<char, 1 << 17> spareStack;
  crashHandler = handler;
  stack_t stack{};
  stack.ss_sp = spareStack.data();
  stack.ss_size = spareStack.size();
  sigaltstack(&stack, nullptr);
  struct sigaction action{};
  action.sa_handler = OnFatalSignal;
  action.sa_flags = SA_ONSTACK;
  for (const int number : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT}) sigaction(number, &action, nullptr);
}

bool IsErrorStreamATerminal() { return isatty(STDERR_FILENO) != 0; }

}  // namespace butai::platform

#endif
