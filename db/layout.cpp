#include "db/layout.h"

#include "db/layout_1.h"

namespace awari {

std::unique_ptr<const Layout> Layout::Of(const TableHeader& header) {
  return std::make_unique<LayoutOfFormat1>(header);
}

}  // namespace awari
