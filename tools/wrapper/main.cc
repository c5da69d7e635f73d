// origo-cc and origo-c++: clang, with Origo's pass and runtime.

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

#include "tools/wrapper/command.h"

int main(int argc, char** argv) {
  const std::filesystem::path self =
      std::filesystem::read_symlink("/proc/self/exe");
  const char* version = std::getenv("ORIGO_LLVM");
  const origo::Installation installation{
      self.parent_path().parent_path() / "lib/origo",
      version != nullptr && *version != '\0' ? version : "19"};
  if (!std::filesystem::exists(installation.Resources())) {
    std::fprintf(stderr,
                 "%s: %s is missing. Origo supports LLVM 19 and 22; install "
                 "Origo again with that version on the machine.\n",
                 self.filename().c_str(), installation.Resources().c_str());
    return 1;
  }

  std::vector<std::string> command;
  try {
    command = origo::ClangCommand(installation, self.native().ends_with("++"),
                                  {argv + 1, argv + argc});
  } catch (const std::invalid_argument& error) {
    std::fprintf(stderr, "%s: %s.\n", self.filename().c_str(), error.what());
    return 1;
  }
  std::vector<char*> pointers(command.size() + 1);
  for (size_t i = 0; i < command.size(); ++i) pointers[i] = command[i].data();
  execv(pointers[0], pointers.data());
  std::fprintf(stderr, "%s: cannot run %s: %s. Install clang-%s.\n",
               self.filename().c_str(), pointers[0], std::strerror(errno),
               installation.llvm_version.c_str());
  return 1;
}
