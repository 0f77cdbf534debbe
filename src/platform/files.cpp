#include "platform/files.hpp"

#include <array>
#include <cerrno>
#include <memory>
#include <utility>

#include "butai/core/misuse.hpp"
#include "streams.hpp"

namespace butai::platform {
namespace {

namespace fs = std::filesystem;

constexpr const char* kTooLarge = "the file is larger than the limit of 256 MB";

std::error_code LastError() { return {errno != 0 ? errno : EIO, std::generic_category()}; }

struct CloseStream {
  void operator()(std::FILE* stream) const { std::fclose(stream); }
};
using Stream = std::unique_ptr<std::FILE, CloseStream>;

Stream OpenToRead(const std::string& path, std::string& whyNot) {
  const fs::path file = ToPath(path);
  std::error_code error;
  if (fs::is_directory(file, error)) {
    whyNot = "this is a folder, not a file";
  } else if (const auto size = fs::file_size(file, error); !error && size > kMaxFileBytes) {
    whyNot = kTooLarge;
  } else if (Stream stream{OpenStream(file, "rb")}) {
    return stream;
  } else {
    whyNot = errno == ENOENT ? "there is no such file" : "the file can't be read: " + LastError().message();
  }
  return nullptr;
}

int CloseOutput(std::FILE* stream) { return stream == stdout || stream == stderr ? 0 : std::fclose(stream); }

// A draft's name is these with a number between them.
constexpr std::string_view kDraftPrefix = ".butai-", kDraftSuffix = ".part";

bool IsDraftName(const fs::path& name) {
  if (name.extension() != kDraftSuffix) return false;
  const std::string stem = ToUtf8(name.stem());
  return stem.starts_with(kDraftPrefix) && stem.size() > kDraftPrefix.size() &&
         stem.find_first_not_of("0123456789", kDraftPrefix.size()) == std::string::npos;
}

// A running program keeps its drafts locked, so any other in the target's folder was left by one that was killed.
void RemoveAbandonedDrafts(const fs::path& target) {
  std::error_code error, ignored;
  fs::directory_iterator entry(target.has_parent_path() ? target.parent_path() : ".", error);
  for (; !error && entry != fs::directory_iterator(); entry.increment(error)) {
    const fs::path name = entry->path().filename();
    if (IsDraftName(name) && name != target.filename() && fs::is_regular_file(entry->symlink_status(ignored))) {
      RemoveIfUnlocked(entry->path());
    }
  }
}

}  // namespace

std::string ReadFile(const std::string& path) {
  std::string whyNot;
  const Stream stream = OpenToRead(path, whyNot);
  if (!stream) throw InputError({path}, whyNot);

  std::string bytes;
  std::error_code error;
  if (const auto size = fs::file_size(ToPath(path), error); !error && size <= kMaxFileBytes)
    bytes.reserve(static_cast<std::size_t>(size));
  std::array<char, 16384> block{};
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), stream.get())) {
    if (bytes.size() + count > kMaxFileBytes) throw InputError({path}, kTooLarge);
    bytes.append(block.data(), count);
  }
  if (std::ferror(stream.get()) != 0) throw InputError({path}, "the file can't be read: " + LastError().message());
  return bytes;
}

std::optional<std::string> TryReadFile(const std::string& path) {
  try {
    return ReadFile(path);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::string WhyUnreadable(const std::string& path) {
  std::string whyNot = "the file can't be read";
  OpenToRead(path, whyNot);
  return whyNot;
}

OutputFile::OutputFile(std::string path) : name_(std::move(path)), target_(ToPath(name_)) {
  if (name_.empty()) throw InputError({}, "the name of a file to write is empty");
  // These are links, to a file if the shell redirects them, and replacing that would lose all other output.
  if (name_ == "/dev/stdout" || name_ == "/dev/stderr") {
    stream_ = name_ == "/dev/stdout" ? stdout : stderr;
    return;
  }
  std::error_code error;
  const fs::file_status earlier = fs::status(target_, error);
  if (fs::is_directory(earlier)) throw InputError({name_}, "this is a folder, not a file");
  if (fs::exists(earlier) && !fs::is_regular_file(earlier)) {
    stream_ = OpenStream(target_, "wb");
    if (stream_ == nullptr) Fail(LastError());
    return;
  }

  target_ = FollowLinks(target_);  // A link is kept, and the file that it names is replaced.
  // Renaming would replace a read-only file without asking.
  if (fs::exists(earlier) && !Stream{OpenStream(target_, "r+b")}) Fail(LastError());
  RemoveAbandonedDrafts(target_);
  OpenDraft();
  if (fs::exists(earlier)) fs::permissions(draft_, earlier.permissions(), error);
}

void OutputFile::OpenDraft() {
  for (int number = 0;; ++number) {
    const fs::path draft =
        target_.parent_path() / std::string(kDraftPrefix).append(std::to_string(number)).append(kDraftSuffix);
    Stream stream{OpenStream(draft, "wbx")};
    if (stream) draftLock_ = LockNewFile(draft, stream.get());
    if (draftLock_) {
      stream_ = stream.release();
      draft_ = draft;
      return;
    }
    if (errno != EEXIST) Fail(LastError());
  }
}

OutputFile::~OutputFile() { Discard(); }

void OutputFile::Write(std::string_view bytes) {
  if (stream_ == nullptr) ReportMisuse("This output file is closed: write before Commit, and not after an error.");
  if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size()) Fail(LastError());
}

void OutputFile::Flush() {
  Write({});
  if (std::fflush(stream_) != 0) Fail(LastError());
}

void OutputFile::Publish() {
  if (draft_.empty()) return Flush();
  Commit();  // Windows can't rename an open file
  stream_ = OpenStream(target_, "ab");
  if (stream_ == nullptr) Fail(LastError());
}

void OutputFile::Commit() {
  Flush();
  if (CloseOutput(std::exchange(stream_, nullptr)) != 0) Fail(LastError());
  if (draft_.empty()) return;
  std::error_code error;
  fs::rename(draft_, target_, error);
  if (error) Fail(error);
  ForgetDraft();
}

void OutputFile::CommitDurably() {
  const bool isFile = IsDraft();
  Flush();
  if (isFile && !SyncStream(stream_)) Fail(LastError());
  Commit();
  if (const std::string cause = isFile ? SyncFolder(target_.parent_path()) : ""; !cause.empty())
    throw InputError({name_}, cause);
}

void OutputFile::Fail(std::error_code reason) {
  Discard();
  std::string cause = reason.message();
  if (reason == std::errc::no_space_on_device) cause = "the disk is full";
  if (reason == std::errc::no_such_file_or_directory) cause = "there is no such folder";
  throw InputError({name_}, "the file can't be written: " + cause);
}

void OutputFile::Discard() {
  if (stream_ != nullptr) CloseOutput(std::exchange(stream_, nullptr));
  std::error_code ignored;
  if (!draft_.empty()) fs::remove(draft_, ignored);
  ForgetDraft();
}

// Only after the draft is renamed or removed, or another program could take its name first.
void OutputFile::ForgetDraft() {
  draft_.clear();
  if (draftLock_) ReleaseLock(*draftLock_);
  draftLock_.reset();
}

void WriteFile(const std::string& path, std::string_view bytes) {
  OutputFile file(path);
  file.Write(bytes);
  file.Commit();
}

}  // namespace butai::platform
