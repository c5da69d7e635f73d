#include "tools/report/reproduce.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "tools/base/text.h"

namespace origo {
namespace {

using Words = std::vector<std::string>;
using Variables = std::map<std::string, std::string>;

// A word with control characters is written as $'...', which keeps them off the
// screen and gives them back when it is pasted.
std::string Quoted(const std::string& word) {
  if (Printable(word) == word &&
      word.find_first_of("\t\n") == std::string::npos)
    return ShellQuoted(word);
  std::string quoted = "$'";
  for (const unsigned char byte : word) {
    const bool plain =
        byte >= ' ' && byte <= '~' && byte != '\'' && byte != '\\';
    quoted += plain ? std::string(1, static_cast<char>(byte))
                    : fmt::format("\\{:03o}", byte);
  }
  return quoted + "'";
}

std::string Line(const Variables& variables,
                 std::initializer_list<Words> parts) {
  std::string line;
  // With env, a name is one more quoted word, whatever it holds.
  if (!variables.empty()) line = "env ";
  for (const auto& [name, value] : variables)
    line += Quoted(name + "=" + value) + " ";
  for (const Words& words : parts) {
    for (const std::string& word : words) line += Quoted(word) + " ";
  }
  line.pop_back();
  return line;
}

void AddOption(std::string& options, const char* option) {
  options += fmt::format("{}{}", options.empty() ? "" : ":", option);
}

Run RunThatSaw(const std::string& id, std::span<const Run> runs) {
  const auto saw =
      std::find_if(runs.rbegin(), runs.rend(),
                   [&](const Run& run) { return run.findings.contains(id); });
  if (saw != runs.rend()) return *saw;
  Run run;
  run.flags = {"-timeout=25"};
  return runs.empty() ? run : runs.back();
}

// A sanitizer and libFuzzer both exit with the faulty frames still on the
// stack. A leak is noticed too late for that, and not at all under a debugger.
Words Debugger(const Sighting& sighting) {
  std::string stop = "catch syscall exit_group";
  if (sighting.kind == "memory-leak" && !sighting.use.empty()) {
    const SourceFrame& frame = sighting.use.front();
    stop =
        frame.line == 0
            ? "break " + frame.function
            : fmt::format("break \"{}\":{}",
                          fs::path(frame.file).filename().string(), frame.line);
  }
  Words words = {"gdb", "-q", "-ex", stop, "-ex", "run"};
  // libFuzzer watches memory from a second thread.
  if (sighting.kind == "out-of-memory")
    words.insert(words.end(), {"-ex", "thread 1"});
  words.insert(words.end(), {"-ex", "backtrace 32", "--args"});
  return words;
}

}  // namespace

std::vector<Recipe> RecipesFor(const StoredRecord& record, const State& state,
                               std::span<const Run> runs) {
  const Sighting& sighting = record.sighting;
  Run run = RunThatSaw(sighting.id, runs);
  // The limits are noise unless they are what the finding is about.
  std::erase_if(run.flags, [&](const std::string& flag) {
    return (flag.starts_with("-timeout=") && sighting.kind != "timeout") ||
           flag == "-rss_limit_mb=2048";
  });
  const Words program = {record.target, record.input_path};
  Words replay = {"origo",        "replay",      "--state",
                  state.folder(), record.target, record.input_path};
  if (!run.flags.empty()) replay.emplace_back("--");
  Variables alone = run.environment;
  if (sighting.sanitizer == "undefined")
    AddOption(alone["UBSAN_OPTIONS"], "halt_on_error=1:print_stacktrace=1");
  return {{"Reproduce it", Line(alone, {program, run.flags})},
          {"Under gdb", Line(alone, {Debugger(sighting), program, run.flags})},
          {"Under Origo, which goes on past uninitialised reads",
           Line(run.environment, {replay, run.flags})}};
}

}  // namespace origo
