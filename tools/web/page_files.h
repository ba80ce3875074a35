// The files of page/, which the build puts into the program.
#pragma once

#include <span>
#include <string_view>

namespace awari {

struct PageFile {
  std::string_view name;
  std::string_view text;
};

std::span<const PageFile> PageFiles();

}  // namespace awari
