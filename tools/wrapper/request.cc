#include "tools/wrapper/request.h"

#include <algorithm>
#include <cctype>
#include <fstream>
#include <initializer_list>
#include <sstream>
#include <utility>

namespace origo {
namespace {

constexpr int kMaxResponseDepth = 16;

bool IsOneOf(std::string_view word,
             std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

// The next argument belongs to the flag, and is neither a flag nor an input.
bool TakesValue(std::string_view flag) {
  return IsOneOf(
      flag, {"-D", "-I", "-L", "-MF", "-MQ", "-MT", "-U", "-Xassembler",
             "-Xclang", "-Xlinker", "-Xpreprocessor", "-include", "-iquote",
             "-isystem", "-mllvm", "-o", "-target", "-x"});
}

// Splits as clang does: at spaces, apart from quoted and escaped ones.
std::vector<std::string> ReadResponseFile(std::istream& file) {
  std::vector<std::string> words(1);
  char quote = '\0';
  for (char character; file.get(character);) {
    if (character == '\\') {
      if (file.get(character)) words.back() += character;
    } else if (quote != '\0' ? character == quote
                             : character == '"' || character == '\'') {
      quote = quote == '\0' ? character : '\0';
    } else if (quote == '\0' && std::isspace(static_cast<uint8_t>(character))) {
      words.emplace_back();
    } else {
      words.back() += character;
    }
  }
  if (words[0].starts_with("\xef\xbb\xbf")) words[0].erase(0, 3);
  std::erase(words, "");
  return words;
}

}  // namespace

Request::Request(const std::vector<std::string>& arguments) {
  for (const std::string& argument : arguments) Read(argument, 0);
  std::vector<std::string> flags;
  for (size_t i = 0; i < words_.size(); ++i) {
    const std::string& word = words_[i];
    has_input_ |=
        word == "-" || !word.starts_with('-') || word.starts_with("-l");
    ReadSanitizers(word);
    flags.push_back(word);
    if (TakesValue(word)) ++i;
  }
  expanded_ = std::exchange(words_, std::move(flags));
}

void Request::Read(const std::string& argument, int depth) {
  if (argument.starts_with('@') && depth < kMaxResponseDepth) {
    if (std::ifstream file(argument.substr(1)); file) {
      for (const std::string& word : ReadResponseFile(file)) {
        Read(word, depth + 1);
      }
      return;
    }
  }
  words_.push_back(argument);
}

void Request::ReadSanitizers(std::string_view argument) {
  const size_t equals = std::min(argument.find('='), argument.size());
  const std::string_view flag = argument.substr(0, equals);
  std::istringstream names(equals < argument.size()
                               ? std::string(argument.substr(equals + 1))
                               : "all");
  for (std::string name; std::getline(names, name, ',');) {
    const bool covers_memory = name == "memory" || name == "all";
    if (flag == "-fsanitize") {
      sanitizers_.insert(name);
      chooses_sanitizer_ |= !name.starts_with("fuzzer");
    } else if (flag == "-fno-sanitize") {
      std::erase_if(sanitizers_, [&](const std::string& other) {
        return name == "all" || other == name;
      });
      chooses_sanitizer_ |= covers_memory;
    } else if (covers_memory &&
               IsOneOf(flag, {"-fsanitize-recover", "-fno-sanitize-recover"})) {
      recovers_ = flag == "-fsanitize-recover";
    }
  }
}

bool Request::Has(std::string_view flag) const {
  return std::ranges::find(words_, flag) != words_.end();
}

bool Request::HasPrefix(std::string_view prefix) const {
  return std::ranges::any_of(
      words_, [&](std::string_view word) { return word.starts_with(prefix); });
}

bool Request::Sanitizes(const std::string& name) const {
  return sanitizers_.contains(name);
}

bool Request::ChecksUndefinedBehavior() const {
  return std::ranges::any_of(sanitizers_, [](std::string_view name) {
    return !IsOneOf(name, {"address", "fuzzer", "fuzzer-no-link", "leak",
                           "memory", "pointer-compare", "pointer-subtract"});
  });
}

bool Request::HasSanitizer() const {
  return std::ranges::any_of(sanitizers_, [](const std::string& name) {
    return !name.starts_with("fuzzer");
  });
}

bool Request::Links() const {
  return has_input_ && std::ranges::none_of(words_, [](std::string_view word) {
           return IsOneOf(word, {"--precompile", "-E", "-M", "-MM", "-S", "-c",
                                 "-fsyntax-only", "-r"});
         });
}

bool Request::LinksProgram() const { return Links() && !Has("-shared"); }

}  // namespace origo
