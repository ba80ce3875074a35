// What a folder is on. For one that is yet to be made, the nearest folder above it counts.
#pragma once

#include <cstdint>
#include <filesystem>

namespace awari {

// A disk that does not say is taken to have room for anything.
std::uint64_t FreeBytes(const std::filesystem::path& folder);

bool OnOneDisk(const std::filesystem::path& a, const std::filesystem::path& b);

// As tmpfs is.
bool IsMemory(const std::filesystem::path& folder);

// Whether it is one of the usual file systems that only this machine sees.
bool IsLocalDisk(const std::filesystem::path& folder);

}  // namespace awari
