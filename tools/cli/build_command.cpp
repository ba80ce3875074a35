#include "cli/build_runner.h"

namespace awari {

Command BuildCommand() {
  return DescribeBuild([](const Arguments& arguments) { return RunBuild(arguments, nullptr); });
}

}  // namespace awari
