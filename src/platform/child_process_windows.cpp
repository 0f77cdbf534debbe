// Child processes on Windows.
#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
// The rest may come in any order.
#include <crtdbg.h>

#include <csignal>
#include <cstdlib>
#include <memory>
#include <mutex>
#include <sstream>
#include <system_error>

#include "butai/core/input_error.hpp"
#include "platform/child_process.hpp"
#include "platform/paths.hpp"
#include "platform/process.hpp"

namespace butai::platform {
namespace {

using OwnedHandle = std::unique_ptr<void, decltype(&CloseHandle)>;

void (*crashHandler)(CrashCause) = nullptr;

HANDLE ToHandle(std::intptr_t number) { return reinterpret_cast<HANDLE>(number); }
std::intptr_t ToNumber(HANDLE handle) { return reinterpret_cast<std::intptr_t>(handle); }

void EndAfterCrash(CrashCause cause) {
  crashHandler(cause);
  TerminateProcess(GetCurrentProcess(), 1);
}

// MinGW's start-up code handles some faults before an unhandled-exception filter would see them.
LONG WINAPI OnSystemException(EXCEPTION_POINTERS* exception) {
  const DWORD code = exception->ExceptionRecord->ExceptionCode;
  if (code == EXCEPTION_ACCESS_VIOLATION || code == EXCEPTION_STACK_OVERFLOW) crashHandler(CrashCause::BadMemory);
  if (code == EXCEPTION_INT_DIVIDE_BY_ZERO) crashHandler(CrashCause::Arithmetic);
  if (code == EXCEPTION_ILLEGAL_INSTRUCTION || code == EXCEPTION_BREAKPOINT) crashHandler(CrashCause::Other);
  return EXCEPTION_CONTINUE_SEARCH;
}

LONG WINAPI OnUnhandledException(EXCEPTION_POINTERS* exception) {
  // GCC's code for a C++ exception, which must go on to std::terminate.
  constexpr DWORD kGccException = 0x20474343;
  if (exception->ExceptionRecord->ExceptionCode == kGccException) return EXCEPTION_CONTINUE_EXECUTION;
  TerminateProcess(GetCurrentProcess(), 1);
  return EXCEPTION_EXECUTE_HANDLER;
}

std::byte* MapShared(HANDLE memory) {
  return static_cast<std::byte*>(MapViewOfFile(memory, FILE_MAP_ALL_ACCESS, 0, 0, Channel::kSharedBytes));
}

void RequireToStart(bool succeeded) {
  if (succeeded) return;
  const std::string cause = std::system_category().message(static_cast<int>(GetLastError()));
  throw InputError({}, "a second copy of the program can't be started: " + cause);
}

struct Pipe {
  explicit Pipe(SECURITY_ATTRIBUTES& attributes) {
    HANDLE reading = nullptr;
    HANDLE writing = nullptr;
    RequireToStart(CreatePipe(&reading, &writing, &attributes, Channel::kSharedBytes) != 0);
    readEnd.reset(reading);
    writeEnd.reset(writing);
  }

  OwnedHandle readEnd{nullptr, CloseHandle};
  OwnedHandle writeEnd{nullptr, CloseHandle};
};

}  // namespace

std::optional<Channel> Channel::ToParent() {
  Channel channel;
  std::intptr_t memory = 0;
  std::istringstream numbers(EnvironmentVariable(kVariable));
  if (!(numbers >> channel.input_ >> channel.output_ >> memory)) return std::nullopt;
  // So that a program which the game starts is no such child, and doesn't keep the link open.
  SetEnvironmentVariableA(kVariable, nullptr);
  SetHandleInformation(ToHandle(channel.output_), HANDLE_FLAG_INHERIT, 0);
  channel.shared_ = MapShared(ToHandle(memory));
  return channel.shared_ != nullptr ? std::optional(channel) : std::nullopt;
}

std::size_t Channel::WriteSome(std::string_view bytes) const {
  DWORD count = 0;
  return ::WriteFile(ToHandle(output_), bytes.data(), static_cast<DWORD>(bytes.size()), &count, nullptr) != 0 ? count
                                                                                                              : 0;
}

std::size_t Channel::ReadSome(char* bytes, std::size_t count) const {
  DWORD got = 0;
  return ::ReadFile(ToHandle(input_), bytes, static_cast<DWORD>(count), &got, nullptr) != 0 ? got : 0;
}

// Windows keeps the command line whole, so nothing has to be quoted.
ChildProcess::ChildProcess(const std::vector<std::string>& /*arguments*/) {
  // Or a child that another thread starts would inherit this one's ends and variable.
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  SECURITY_ATTRIBUTES inherited{sizeof(inherited), nullptr, TRUE};
  Pipe down(inherited);
  Pipe up(inherited);
  SetHandleInformation(down.writeEnd.get(), HANDLE_FLAG_INHERIT, 0);
  SetHandleInformation(up.readEnd.get(), HANDLE_FLAG_INHERIT, 0);
  const OwnedHandle memory(
      CreateFileMappingW(INVALID_HANDLE_VALUE, &inherited, PAGE_READWRITE, 0, Channel::kSharedBytes, nullptr),
      CloseHandle);
  RequireToStart(memory != nullptr);
  const OwnedHandle nowhere(CreateFileW(L"NUL", GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE,
                                        &inherited, OPEN_EXISTING, 0, nullptr),
                            CloseHandle);
  std::unique_ptr<std::byte, decltype(&UnmapViewOfFile)> view(MapShared(memory.get()), UnmapViewOfFile);
  RequireToStart(view != nullptr);

  STARTUPINFOW startup{};
  startup.cb = sizeof(startup);
  startup.dwFlags = STARTF_USESTDHANDLES | STARTF_FORCEOFFFEEDBACK;
  startup.hStdInput = startup.hStdOutput = startup.hStdError = nowhere.get();
  const std::string numbers = std::to_string(ToNumber(down.readEnd.get())) + " " +
                              std::to_string(ToNumber(up.writeEnd.get())) + " " +
                              std::to_string(ToNumber(memory.get()));
  SetEnvironmentVariableA(Channel::kVariable, numbers.c_str());
  std::wstring commandLine = GetCommandLineW();
  PROCESS_INFORMATION started{};
  RequireToStart(CreateProcessW(ProgramFile().c_str(), commandLine.data(), nullptr, nullptr, TRUE,
                                DETACHED_PROCESS | CREATE_NEW_PROCESS_GROUP, nullptr, nullptr, &startup,
                                &started) != 0);
  SetEnvironmentVariableA(Channel::kVariable, nullptr);
  CloseHandle(started.hThread);
  process_ = ToNumber(started.hProcess);
  channel_.input_ = ToNumber(up.readEnd.release());
  channel_.output_ = ToNumber(down.writeEnd.release());
  channel_.shared_ = view.release();
}

ChildProcess::~ChildProcess() {
  TerminateProcess(ToHandle(process_), 1);
  WaitForSingleObject(ToHandle(process_), INFINITE);
  for (const std::intptr_t handle : {process_, channel_.input_, channel_.output_}) CloseHandle(ToHandle(handle));
  UnmapViewOfFile(channel_.shared_);
}

void HandleCrashes(void (*handler)(CrashCause cause)) {
  crashHandler = handler;
  ULONG spareStack = 1 << 16;
  SetThreadStackGuarantee(&spareStack);
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
  _set_error_mode(_OUT_TO_STDERR);
#ifdef _MSC_VER
  _set_abort_behavior(0, _WRITE_ABORT_MSG | _CALL_REPORTFAULT);
  _CrtSetReportMode(_CRT_ASSERT, _CRTDBG_MODE_DEBUG);
  _CrtSetReportMode(_CRT_ERROR, _CRTDBG_MODE_DEBUG);
#endif
  AddVectoredExceptionHandler(1, OnSystemException);
  SetUnhandledExceptionFilter(OnUnhandledException);
  std::signal(SIGABRT, [](int /*number*/) { EndAfterCrash(CrashCause::Abort); });
}

bool IsErrorStreamATerminal() {
  DWORD mode = 0;
  return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0;
}

}  // namespace butai::platform

#endif
