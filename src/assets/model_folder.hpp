#pragma once

#include <span>
#include <string>
#include <vector>

#include "assets/model_data.hpp"
#include "assets/model_source.hpp"

namespace butai::assets {

/// The files that a model names: those that are held in memory, and else those in its folder.
class ModelFolder {
 public:
  /// `held` must outlive this.
  ModelFolder(const std::string& folder, const HeldFiles& held);
  /// `read` stands in for the folder.
  ModelFolder(FileReader read, const HeldFiles& held) : held_(held), read_(std::move(read)) {}

  [[nodiscard]] bool Has(std::string name);
  /// Throws InputError.
  [[nodiscard]] std::string Read(std::string name);
  /// Of each file that was looked for on the disk, found or not.
  [[nodiscard]] const std::vector<FileStamp>& Stamps() const { return stamps_; }

 private:
  std::filesystem::path folder_;
  const HeldFiles& held_;
  FileReader read_;
  std::vector<FileStamp> stamps_;
};

/// The earliest time for a file that is missing.
std::filesystem::file_time_type TimeOfSaving(const std::filesystem::path& path);
bool HasAnyChanged(std::span<const FileStamp> files);

}  // namespace butai::assets
