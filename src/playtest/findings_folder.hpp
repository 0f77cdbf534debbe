// The folder that a playtest writes to.
#pragma once

#include <string>
#include <string_view>

namespace butai::playtest {

class FindingsFolder {
 public:
  // Makes the folder. Throws InputError if it can't be written to.
  explicit FindingsFolder(std::string path);

  [[nodiscard]] std::string PathOf(std::string_view name) const;
  [[nodiscard]] std::string ReportPath() const { return PathOf("report.html"); }
  // Moves the files that this playtest might overwrite into a new folder inside this one, and says so.
  void MoveEarlierFindings() const;

 private:
  std::string path_;
};

}  // namespace butai::playtest
