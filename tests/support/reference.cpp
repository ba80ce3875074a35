#include "support/reference.h"

#include <fstream>
#include <sstream>
#include <stdexcept>

namespace awari {

std::vector<CsvRow> ReadCsv(const std::filesystem::path& file) {
  std::ifstream in(file);
  std::vector<CsvRow> rows;
  std::string line;
  std::getline(in, line);
  while (std::getline(in, line)) {
    std::istringstream fields(line + ",");
    CsvRow& row = rows.emplace_back();
    for (std::string field; std::getline(fields, field, ',');) row.push_back(field);
  }
  if (rows.empty()) throw std::runtime_error("no rows in " + file.string());
  return rows;
}

std::vector<CsvRow> ReadReference(const std::string& name) {
  return ReadCsv(std::filesystem::path(AWARI_SOURCE_DIR) / "tests" / "reference" / name);
}

Board BoardOf(const std::string& pits) {
  std::istringstream in(pits);
  Pits parsed{};
  for (auto& pit : parsed) {
    int stones = 0;
    if (!(in >> stones)) throw std::runtime_error("not twelve numbers: " + pits);
    pit = static_cast<std::uint8_t>(stones);
  }
  return Board::FromPits(parsed);
}

}  // namespace awari
