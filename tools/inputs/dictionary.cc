#include "tools/inputs/dictionary.h"

#include <algorithm>
#include <charconv>
#include <optional>
#include <sstream>
#include <string_view>

#include "tools/base/error.h"

namespace origo {
namespace {

// libFuzzer drops a longer word without saying so.
constexpr size_t kMaxWordBytes = 64;

constexpr std::string_view kSpaces = " \t\r\v\f";
constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
constexpr size_t kNone = std::string_view::npos;

enum class Escapes { kLibFuzzer, kC };

bool IsPrintable(char byte) { return byte >= ' ' && byte <= '~'; }

std::string_view Trim(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(kSpaces), text.size()));
  return text.substr(0, text.find_last_not_of(kSpaces) + 1);
}

std::optional<char> TakeNumber(std::string_view& text, int base,
                               size_t min_digits, size_t max_digits) {
  const std::string_view digits = text.substr(0, max_digits);
  unsigned char value = 0;
  const auto [end, error] =
      std::from_chars(digits.begin(), digits.end(), value, base);
  const size_t taken = end - digits.begin();
  if (error != std::errc() || taken < min_digits) return std::nullopt;
  text.remove_prefix(taken);
  return static_cast<char>(value);
}

// Takes what follows a backslash from the start of `text`.
std::optional<char> TakeEscape(std::string_view& text, Escapes escapes) {
  const bool any = escapes == Escapes::kC;
  if (text.empty()) return std::nullopt;
  if (text.front() == 'x') {
    text.remove_prefix(1);
    return TakeNumber(text, 16, any ? 1 : 2, 2);
  }
  const std::string_view letters = any ? R"(\"'?abefnrtv)" : R"(\")";
  if (const size_t index = letters.find(text.front()); index != kNone) {
    text.remove_prefix(1);
    return "\\\"'?\a\b\x1b\f\n\r\t\v"[index];
  }
  return any ? TakeNumber(text, 8, 1, 3) : std::nullopt;
}

// Decodes what follows an opening quote. For libFuzzer only the line's last
// character closes a word; otherwise a quote before a comment does too.
std::optional<std::string> ParseWord(std::string_view text, Escapes escapes) {
  std::string word;
  while (!text.empty()) {
    std::optional<char> byte = text.front();
    text.remove_prefix(1);
    if (byte == '"' && (text.empty() || (escapes == Escapes::kC &&
                                         Trim(text).starts_with('#')))) {
      return word;
    }
    if (byte == '\\') byte = TakeEscape(text, escapes);
    if (!byte) break;
    word += *byte;
  }
  return std::nullopt;
}

std::optional<std::string> ParseEntry(std::string_view line) {
  const size_t quote = line.find('"');
  if (quote == kNone) return std::nullopt;
  line.remove_prefix(quote + 1);
  const std::optional<std::string> word = ParseWord(line, Escapes::kLibFuzzer);
  return word ? word : ParseWord(line, Escapes::kC);
}

}  // namespace

std::vector<std::string> ReadDictionary(const fs::path& path) {
  // Not ReadTextFile: for libFuzzer, a carriage return can be part of a word.
  const std::string content = ReadFile(path);
  const char line_end = content.find('\n') == kNone ? '\r' : '\n';
  std::istringstream lines(content);
  std::vector<std::string> words;
  size_t number = 0;
  for (std::string text; std::getline(lines, text, line_end);) {
    ++number;
    if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());
    const std::string_view line = Trim(text);
    if (line.empty() || line.starts_with('#')) continue;
    const std::optional<std::string> word = ParseEntry(line);
    if (!word) {
      throw Error(
          R"({}: line {} is not a dictionary entry; write "word" or )"
          R"(name="word" in UTF-8, with \\ for a backslash and \xAB for a byte)",
          path.string(), number);
    }
    if (!word->empty()) words.push_back(*word);
  }
  return words;
}

std::string FormatDictionary(const std::vector<std::string>& words) {
  std::string text = "# libFuzzer refuses an empty file.\n";
  for (const std::string_view word : words) {
    for (size_t start = 0; start < word.size(); start += kMaxWordBytes) {
      text += '"';
      for (const char byte : word.substr(start, kMaxWordBytes)) {
        if (IsPrintable(byte) && byte != '"' && byte != '\\') {
          text += byte;
        } else {
          text += fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
        }
      }
      text += "\"\n";
    }
  }
  return text;
}

}  // namespace origo
