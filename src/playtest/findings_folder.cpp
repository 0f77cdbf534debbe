#include "findings_folder.hpp"

#include <algorithm>
#include <filesystem>

#include "finding.hpp"
#include "platform/files.hpp"
#include "platform/log.hpp"
#include "report.hpp"
#include "text/strings.hpp"

namespace butai::playtest {
namespace {

namespace fs = std::filesystem;

// Such as "fell-1.replay" and "fell-1.png".
bool IsFileOfFinding(const fs::path& file) {
  const std::string stem = platform::ToUtf8(file.stem());
  const std::size_t dash = stem.rfind('-');
  if (dash == std::string::npos || (file.extension() != ".replay" && file.extension() != ".png") ||
      !std::ranges::all_of(stem.substr(dash + 1), text::IsDigit))
    return false;
  for (int kind = 0; kind <= static_cast<int>(Fault::Diverged); ++kind) {
    if (NameOf(static_cast<Fault>(kind)) == stem.substr(0, dash)) return true;
  }
  return false;
}

}  // namespace

FindingsFolder::FindingsFolder(std::string path) : path_(std::move(path)) {
  std::error_code error;
  fs::create_directories(platform::ToPath(path_), error);
  if (error) throw InputError({path_}, "the folder for the findings can't be made: " + error.message());
  const platform::OutputFile probe(ReportPath());
}

std::string FindingsFolder::PathOf(std::string_view name) const {
  return (path_ + (path_.ends_with('/') || path_.ends_with('\\') ? "" : "/")).append(name);
}

void FindingsFolder::MoveEarlierFindings() const {
  const fs::path folder = platform::ToPath(path_);
  std::vector<fs::path> earlier;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    if (IsFileOfFinding(entry.path())) earlier.push_back(entry.path());
  }
  // A report of ours with no findings is not worth keeping.
  const std::optional<std::string> report = platform::TryReadFile(ReportPath());
  if (report && (!earlier.empty() || !IsReportWithoutFindings(*report))) earlier.push_back(folder / "report.html");
  if (earlier.empty()) return;

  const fs::path aside = platform::UnusedName(folder / "earlier", "");
  fs::create_directory(aside, error);
  for (const fs::path& file : earlier) {
    if (!error) fs::rename(file, aside / file.filename(), error);
  }
  if (error)
    throw InputError({platform::ToUtf8(aside)}, "the earlier findings can't be moved here: " + error.message());
  platform::Log("The earlier findings are now in " + text::QuotePath(platform::ToUtf8(aside)) + ".");
}

}  // namespace butai::playtest
