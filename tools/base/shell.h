// Commands for people to paste into a shell. Each is printable, and one line.

#ifndef ORIGO_TOOLS_BASE_SHELL_H_
#define ORIGO_TOOLS_BASE_SHELL_H_

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace origo {

using Words = std::vector<std::string>;
using Variables = std::map<std::string, std::string>;

std::string ShellQuoted(std::string_view word);

// Runs `words` with `variables` added to the environment.
std::string ShellLine(const Words& words, const Variables& variables = {});

}  // namespace origo

#endif  // ORIGO_TOOLS_BASE_SHELL_H_
