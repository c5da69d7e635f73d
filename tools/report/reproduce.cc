#include "tools/report/reproduce.h"

#include <fmt/core.h>

#include <algorithm>

#include "tools/report/invocation.h"

namespace origo {
namespace {

const Run& RunThatSaw(const std::string& id, std::span<const Run> runs) {
  static const Run* const unknown = new Run{.flags = {"-timeout=25"}};
  const auto saw =
      std::find_if(runs.rbegin(), runs.rend(),
                   [&](const Run& run) { return run.findings.contains(id); });
  if (saw != runs.rend()) return *saw;
  return runs.empty() ? *unknown : runs.back();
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
  const Run& run = RunThatSaw(sighting.id, runs);
  Words flags = run.flags;
  // The limits are noise unless they are what the finding is about.
  std::erase_if(flags, [&](const std::string& flag) {
    return (flag.starts_with("-timeout=") && sighting.kind != "timeout") ||
           flag == "-rss_limit_mb=2048";
  });
  Words program = {record.target, record.input_path};
  program.insert(program.end(), flags.begin(), flags.end());
  Words debugger = Debugger(sighting);
  debugger.insert(debugger.end(), program.begin(), program.end());
  const Invocation origo{.environment = run.environment,
                         .target = record.target,
                         .state = state.folder(),
                         .allocators = run.allocators,
                         .libfuzzer_flags = flags};
  Variables alone = run.environment;
  if (sighting.sanitizer == "undefined")
    AddSetting(alone["UBSAN_OPTIONS"], "halt_on_error=1:print_stacktrace=1");
  return {{"Reproduce it", ShellLine(program, alone)},
          {"Under gdb", ShellLine(debugger, alone)},
          {"Under Origo, which goes on past uninitialised reads",
           origo.Line("replay", {record.input_path})}};
}

}  // namespace origo
