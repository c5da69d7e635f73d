#ifndef SETTINGS_H_
#define SETTINGS_H_

#include <string>

// The NAME of each line of the form NAME=1 in `text`, one to a line.
std::string EnabledNames(const std::string& text);

#endif  // SETTINGS_H_
