#ifndef ORIGO_TOOLS_BASE_TEXT_H_
#define ORIGO_TOOLS_BASE_TEXT_H_

#include <string>
#include <string_view>

namespace origo {

// `text` as valid UTF-8 that cannot steer a terminal: control characters other
// than tabs and line ends, and stray bytes, become \xNN.
std::string Printable(std::string_view text);

// In hexadecimal. libFuzzer names its inputs in the same way.
std::string Sha1(std::string_view bytes);

}  // namespace origo

#endif  // ORIGO_TOOLS_BASE_TEXT_H_
