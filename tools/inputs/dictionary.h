// Dictionaries in the format of AFL and libFuzzer.

#ifndef ORIGO_TOOLS_INPUTS_DICTIONARY_H_
#define ORIGO_TOOLS_INPUTS_DICTIONARY_H_

#include <string>
#include <vector>

#include "tools/base/files.h"

namespace origo {

// The words of the dictionary, in order, without the empty ones. A line that
// libFuzzer accepts means the same here. Also understood: a byte-order mark,
// bytes outside ASCII, octal and C escapes, and a comment after a word. Any
// other line is an Error that names it.
std::vector<std::string> ReadDictionary(const fs::path& path);

// A file for libFuzzer's -dict, even with no words. A word that is too long for
// libFuzzer is cut into pieces.
std::string FormatDictionary(const std::vector<std::string>& words);

}  // namespace origo

#endif  // ORIGO_TOOLS_INPUTS_DICTIONARY_H_
