#include "tools/base/shell.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "tools/base/text.h"

namespace origo {
namespace {

bool HasOnlyAlphanumericsAnd(std::string_view others, std::string_view word) {
  return !word.empty() && std::ranges::all_of(word, [&](unsigned char byte) {
    return std::isalnum(byte) != 0 ||
           others.find(static_cast<char>(byte)) != std::string::npos;
  });
}

// Keeps control characters off the screen, and gives them back when pasted.
std::string DollarQuoted(std::string_view word) {
  std::string quoted = "$'";
  for (const unsigned char byte : word) {
    const bool plain =
        byte >= ' ' && byte <= '~' && byte != '\'' && byte != '\\';
    quoted += plain ? std::string(1, static_cast<char>(byte))
                    : fmt::format("\\{:03o}", byte);
  }
  return quoted + "'";
}

bool CanBeAssigned(const std::string& name) {
  return HasOnlyAlphanumericsAnd("_", name) && std::isdigit(name[0]) == 0;
}

}  // namespace

std::string ShellQuoted(std::string_view word) {
  if (HasOnlyAlphanumericsAnd("%+,-./:=@_", word)) return std::string(word);
  if (Printable(word) != word ||
      word.find_first_of("\t\n") != std::string::npos)
    return DollarQuoted(word);
  std::string quoted = "'";
  for (const char character : word) {
    quoted += character == '\'' ? "'\\''" : std::string(1, character);
  }
  return quoted + "'";
}

std::string ShellLine(const Words& words, const Variables& variables) {
  // With env, a name is one more quoted word, whatever it holds.
  const bool assigns = std::ranges::all_of(variables, CanBeAssigned,
                                           &Variables::value_type::first);
  std::string line = assigns ? "" : "env ";
  for (const auto& [name, value] : variables) {
    line += fmt::format("{}={} ", ShellQuoted(name), ShellQuoted(value));
  }
  for (const std::string& word : words) line += ShellQuoted(word) + " ";
  if (!line.empty()) line.pop_back();
  return line;
}

}  // namespace origo
