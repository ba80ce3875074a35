#pragma once

#include <filesystem>

namespace awari {

// A new, empty folder that goes with the object. Its name has a blank and an accent, as users' do.
class TempFolder {
 public:
  TempFolder();
  ~TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;

  const std::filesystem::path& Path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace awari
