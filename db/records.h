// Numbers and plain structs, copied to and from the bytes of a file.
#pragma once

#include <bit>
#include <cstddef>
#include <cstring>
#include <span>
#include <vector>

namespace awari {

static_assert(std::endian::native == std::endian::little, "files are little-endian");

template <class Record>
void AppendRecord(std::vector<std::byte>& bytes, const Record& record) {
  bytes.resize(bytes.size() + sizeof record);
  std::memcpy(bytes.data() + bytes.size() - sizeof record, &record, sizeof record);
}

template <class Record>
void AppendRecords(std::vector<std::byte>& bytes, const std::vector<Record>& records) {
  const std::span more = std::as_bytes(std::span(records));
  bytes.insert(bytes.end(), more.begin(), more.end());
}

template <class Record>
Record RecordAt(std::span<const std::byte> bytes, std::size_t offset) {
  Record record;
  std::memcpy(&record, bytes.data() + offset, sizeof record);
  return record;
}

}  // namespace awari
