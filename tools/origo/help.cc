#include "tools/origo/help.h"

#include <fmt/format.h>
#include <llvm/ADT/StringRef.h>

#include <algorithm>
#include <array>
#include <optional>

#include "tools/base/text.h"

namespace origo {
namespace {

struct Example {
  std::string_view command;
  std::string_view line;
};

constexpr std::array kExamples = {
    Example{"", "origo-cc -O1 -fsanitize=fuzzer parser.c -o parser"},
    Example{"", "origo fuzz parser --time 10m"},
    Example{"", "origo findings"},
    Example{"", "origo report --output report.html"},
    Example{"completion", "source <(origo completion)"},
    Example{"doctor", "origo doctor parser"},
    Example{"findings", "origo findings"},
    Example{"findings", "origo findings 3fa41c9e"},
    Example{"fuzz", "origo fuzz parser corpus --time 10m"},
    Example{"fuzz", "origo fuzz parser --jobs 4 -- -only_ascii=1"},
    Example{"gate", "origo gate parser corpus --baseline baseline --update"},
    Example{"gate", "origo gate parser corpus --baseline baseline --time 5m"},
    Example{"gate", "origo gate parser corpus --base old/parser"},
    Example{"merge", "origo merge shard1/.origo shard2/.origo"},
    Example{"minimize", "origo minimize parser 3fa41c9e"},
    Example{
        "profile",
        "origo-cc -O1 -fmemory-profile -fsanitize=fuzzer parser.c -o parser"},
    Example{"profile", "origo profile parser corpus"},
    Example{"prune", "origo prune parser"},
    Example{"replay", "origo replay parser corpus crashes.zip"},
    Example{"report", "origo report --output report.html"},
    Example{"report", "origo report --lcov coverage.info"},
};

// For bash and zsh. Where it offers nothing, the shell offers files.
constexpr char kCompletion[] =
    R"sh(if [[ -n ${{ZSH_VERSION-}} ]]; then autoload -Uz bashcompinit && bashcompinit; fi
_origo() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} options='' valued='' id_at=0 at=0 choices='' state=.origo i
  case ${{COMP_WORDS[1]}} in
{cases}  esac
  for ((i = 2; i < COMP_CWORD; i++)); do
    if [[ ${{COMP_WORDS[i]}} == --state ]]; then state=${{COMP_WORDS[i + 1]}}; fi
    if [[ " $valued " == *" ${{COMP_WORDS[i]}} "* ]]; then
      i=$((i + 1))
    elif [[ ${{COMP_WORDS[i]}} != -* ]]; then
      at=$((at + 1))
    fi
  done
  if ((COMP_CWORD == 1)); then
    choices='{commands} --help --version'
  elif [[ $word == -* ]]; then
    choices=$options
  elif ((i == COMP_CWORD && at + 1 == id_at)); then
    choices=$(origo findings --state "$state" 2>/dev/null | grep -oE '^[0-9a-f]{{8}}')
  fi
  COMPREPLY=($(compgen -W "$choices" -- "$word"))
}}
complete -o default -F _origo origo
)sh";

// As in " Did you mean --jobs?", or empty if nothing comes close.
std::string Suggestion(llvm::StringRef typed,
                       const std::vector<std::string>& known) {
  const llvm::StringRef bare = typed.ltrim('-');
  const auto distance = [&](llvm::StringRef word) {
    word = word.ltrim('-');
    const bool begins = bare.size() > 2 && word.starts_with(bare);
    return begins ? 1 : bare.edit_distance_insensitive(word);
  };
  const std::string& nearest = *std::ranges::min_element(known, {}, distance);
  if (distance(nearest) > std::max<size_t>(2, bare.size() / 3)) return "";
  return fmt::format(" Did you mean {}?", nearest);
}

std::vector<std::string> NamesOf(const std::vector<Syntax>& commands) {
  std::vector<std::string> names(commands.size());
  std::ranges::transform(commands, names.begin(), &Syntax::name);
  return names;
}

bool Has(const std::vector<std::string>& words, const std::string& word) {
  return std::ranges::find(words, word) != words.end();
}

std::optional<std::string> UnknownOption(
    const Syntax& command, const std::vector<std::string>& words) {
  for (size_t i = 1; i < words.size(); ++i) {
    if (Has(command.valued, words[i - 1]) || !words[i].starts_with('-'))
      continue;
    const std::string option = words[i].substr(0, words[i].find('='));
    if (Has(command.options, option)) continue;
    const bool is_libfuzzers = !option.starts_with("--") && option != words[i];
    return fmt::format(
        "{} has no option {}.{}{}", command.name, option,
        Suggestion(option, command.options),
        is_libfuzzers ? " Flags for libFuzzer go after --." : "");
  }
  return std::nullopt;
}

}  // namespace

std::string Examples(const std::string& command) {
  std::string text = "Example:";
  for (const Example& example : kExamples) {
    if (example.command == command) text += fmt::format("\n  {}", example.line);
  }
  return text;
}

std::string UsageError(const std::vector<Syntax>& commands,
                       const std::vector<std::string>& words,
                       const std::string& complaint) {
  std::string message = complaint;
  std::string help = "origo";
  if (!words.empty()) {
    const auto command =
        std::ranges::find(commands, words.front(), &Syntax::name);
    if (command != commands.end()) {
      message = UnknownOption(*command, words).value_or(complaint);
      help += " " + command->name;
    } else {
      std::vector<std::string> names = NamesOf(commands);
      names.insert(names.end(), {"--help", "--version"});
      message = fmt::format("{} is not a command.{}", words.front(),
                            Suggestion(words.front(), names));
    }
  }
  return fmt::format("origo: error: {}\nSee {} --help.\n", Printable(message),
                     help);
}

std::string CompletionScript(const std::vector<Syntax>& commands) {
  std::string cases;
  for (const auto& [name, options, valued, positionals] : commands) {
    const auto id = std::ranges::find(positionals, "ID");
    cases +=
        fmt::format("    {}) options='{}' valued='{}' id_at={} ;;\n", name,
                    fmt::join(options, " "), fmt::join(valued, " "),
                    id == positionals.end() ? 0 : id - positionals.begin() + 1);
  }
  return fmt::format(kCompletion, fmt::arg("cases", cases),
                     fmt::arg("commands", fmt::join(NamesOf(commands), " ")));
}

}  // namespace origo
