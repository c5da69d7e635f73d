#ifndef ORIGO_TOOLS_BASE_TEXT_H_
#define ORIGO_TOOLS_BASE_TEXT_H_

#include <string>
#include <string_view>

namespace origo {

// `text` as valid UTF-8 that cannot steer a terminal: control characters other
// than tabs and line ends, and stray bytes, become \xNN.
std::string Printable(std::string_view text);

// `word` as a POSIX shell would need it, for commands that people copy.
std::string ShellQuoted(std::string_view word);

// In hexadecimal. libFuzzer names its inputs in the same way.
std::string Sha1(std::string_view bytes);

}  // namespace origo

#endif  // ORIGO_TOOLS_BASE_TEXT_H_
