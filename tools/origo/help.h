// What helps people type a command: examples, suggestions and completion.

#ifndef ORIGO_TOOLS_ORIGO_HELP_H_
#define ORIGO_TOOLS_ORIGO_HELP_H_

#include <string>
#include <vector>

namespace origo {

// What the parser accepts for one command.
struct Syntax {
  std::string name;
  std::vector<std::string> options;      // With their dashes.
  std::vector<std::string> valued;       // Those that take a value.
  std::vector<std::string> positionals;  // Such as "TARGET".
};

// The end of a command's help; of `origo`'s own for "".
std::string Examples(const std::string& command);

// What to print when the parser refuses `words`, the command line after
// "origo", with `complaint`. A misspelt command or option is named instead.
std::string UsageError(const std::vector<Syntax>& commands,
                       const std::vector<std::string>& words,
                       const std::string& complaint);

std::string CompletionScript(const std::vector<Syntax>& commands);

}  // namespace origo

#endif  // ORIGO_TOOLS_ORIGO_HELP_H_
