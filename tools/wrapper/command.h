// Turns a command line for origo-cc into one for clang.

#ifndef ORIGO_TOOLS_WRAPPER_COMMAND_H_
#define ORIGO_TOOLS_WRAPPER_COMMAND_H_

#include <string>
#include <vector>

namespace origo {

struct Installation {
  std::string library;  // PREFIX/lib/origo
  std::string llvm_version;

  std::string Resources() const { return library + "/llvm-" + llvm_version; }
};

// The program comes first. Throws std::invalid_argument for flags that clash.
std::vector<std::string> ClangCommand(
    const Installation& installation, bool is_cxx,
    const std::vector<std::string>& arguments);

}  // namespace origo

#endif  // ORIGO_TOOLS_WRAPPER_COMMAND_H_
