#include "tools/origo/gate_commands.h"

#include <fmt/core.h>

#include <cerrno>
#include <cstdlib>
#include <string>
#include <vector>

#include "tools/base/text.h"

namespace origo {
namespace {

using Words = std::vector<std::string>;

std::string Followed(std::string command, const Words& words) {
  for (const std::string& word : words) command += " " + ShellQuoted(word);
  return command;
}

// A CI job may set these, and the reader's shell will not.
std::string Assignments() {
  std::string assignments;
  for (const char* name :
       {"ASAN_OPTIONS", "LSAN_OPTIONS", "MSAN_OPTIONS", "UBSAN_OPTIONS"}) {
    if (const char* value = std::getenv(name))
      assignments += fmt::format("{}={} ", name, ShellQuoted(value));
  }
  return assignments;
}

// With `words` after the target, and the options that decide what is found.
std::string CommandLine(const Arguments& arguments, const std::string& command,
                        Words words) {
  const TargetOptions& options = arguments.target_options;
  const auto add = [&](const char* option, const auto& value) {
    words.insert(words.end(), {option, fmt::format("{}", value)});
  };
  words.insert(words.begin(), {command, arguments.target});
  if (arguments.state != Arguments().state)
    add("--state", arguments.state.string());
  if (options.timeout) add("--timeout", options.timeout->count());
  if (options.rss_limit_mb) add("--rss-limit-mb", *options.rss_limit_mb);
  for (const std::string& name : arguments.allocators) add("--allocator", name);
  if (!options.libfuzzer_flags.empty()) words.emplace_back("--");
  words.insert(words.end(), options.libfuzzer_flags.begin(),
               options.libfuzzer_flags.end());
  return Followed(Assignments() + ShellQuoted(program_invocation_name), words);
}

std::string InputPath(const Arguments& arguments, const StoredRecord& record) {
  return arguments.gate.printed_state.value_or(arguments.state) /
         fs::relative(record.input_path, arguments.state);
}

std::string ReplayLine(const Arguments& arguments, const Target& target,
                       const StoredRecord& record) {
  Words words = {InputPath(arguments, record)};
  if (arguments.gate.replay_command)
    return Followed(*arguments.gate.replay_command, words);
  if (record.input.size() > target.options().max_length.value_or(UINT64_MAX)) {
    words.insert(words.end(),
                 {"--max-len", std::to_string(record.input.size())});
  }
  return CommandLine(arguments, "replay", words);
}

// No corpus holds what fuzzing has just found, so `inputs` are named too.
std::string UpdateLine(const Arguments& arguments, const fs::path& baseline,
                       const Words& inputs) {
  if (arguments.gate.update_command)
    return Followed(*arguments.gate.update_command, inputs);
  Words words(arguments.paths.begin(), arguments.paths.end());
  words.insert(words.end(), inputs.begin(), inputs.end());
  words.insert(words.end(), {"--baseline", baseline, "--update"});
  if (const auto length = arguments.target_options.max_length)
    words.insert(words.end(), {"--max-len", std::to_string(*length)});
  return CommandLine(arguments, "gate", words);
}

}  // namespace

bool GateFuzzes(const Target& target) {
  const TargetOptions& options = target.options();
  return (options.time || options.runs) && options.time != Seconds{} &&
         options.runs != 0U;
}

std::string ProfileLine(const Arguments& arguments, const std::string& input) {
  // The name of an archive's entry is no path.
  if (arguments.gate.replay_command) return *arguments.gate.replay_command;
  if (fs::exists(input)) return CommandLine(arguments, "profile", {input});
  return CommandLine(arguments, "profile",
                     Words(arguments.paths.begin(), arguments.paths.end()));
}

void AddCommands(Verdict& verdict, const Arguments& arguments,
                 const Target& target) {
  Words fuzzed;
  for (GatedFinding& finding : verdict.findings) {
    for (GatedSite& site : finding.sites) {
      if (site.record.report_path.empty()) continue;
      site.command = ReplayLine(arguments, target, site.record);
      if (site.standing == Standing::kNew && GateFuzzes(target))
        fuzzed.push_back(InputPath(arguments, site.record));
    }
  }
  if (arguments.gate.baseline && !verdict.updated &&
      (!verdict.Passes() || verdict.Count(Standing::kFixed) != 0)) {
    verdict.update_command =
        UpdateLine(arguments, *arguments.gate.baseline, fuzzed);
  }
}

}  // namespace origo
