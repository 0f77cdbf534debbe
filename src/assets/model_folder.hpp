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

  [[nodiscard]] bool Has(std::string name);
  /// Throws InputError.
  [[nodiscard]] std::string Read(std::string name);
  /// Of each file that was looked for on the disk, found or not.
  [[nodiscard]] const std::vector<FileStamp>& Stamps() const { return stamps_; }

 private:
  std::filesystem::path folder_;
  const HeldFiles& held_;
  std::vector<FileStamp> stamps_;
};

bool HasAnyChanged(std::span<const FileStamp> files);

}  // namespace butai::assets
