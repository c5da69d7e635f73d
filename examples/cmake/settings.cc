#include "settings.h"

#include <memory>
#include <sstream>

struct Setting {
  std::string name;
  int value;
};

// The bug: a line with no '=' leaves `value` as it was allocated.
std::unique_ptr<Setting> Parse(const std::string& line) {
  std::unique_ptr<Setting> setting(new Setting);
  const size_t equals = line.find('=');
  setting->name = line.substr(0, equals);
  if (equals != std::string::npos) setting->value = line[equals + 1] - '0';
  return setting;
}

std::string EnabledNames(const std::string& text) {
  std::istringstream lines(text);
  std::string names;
  for (std::string line; std::getline(lines, line);) {
    const std::unique_ptr<Setting> setting = Parse(line);
    if (setting->value == 1) names += setting->name + "\n";
  }
  return names;
}
