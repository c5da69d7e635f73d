#include "ci/gate/commands.h"

#include <fmt/core.h>

#include <cerrno>
#include <string>

#include "tools/report/invocation.h"

namespace origo {
namespace {

std::string Followed(const std::string& command, const Words& words) {
  return words.empty() ? command : command + " " + ShellLine(words);
}

// With the options that decide what is found. A CI job may set variables, and
// the reader's shell will not.
Invocation InvocationOf(const RunOptions& run) {
  const TargetOptions& options = run.target_options;
  Invocation origo{.program = program_invocation_name,
                   .environment = InheritedSettings(),
                   .target = run.target,
                   .state = run.ChosenState(),
                   .allocators = run.allocators,
                   .libfuzzer_flags = options.libfuzzer_flags};
  const auto add = [&](const char* option, const auto& value) {
    origo.options.insert(origo.options.end(),
                         {option, fmt::format("{}", value)});
  };
  if (options.timeout) add("--timeout", options.timeout->count());
  if (options.rss_limit_mb) add("--rss-limit-mb", *options.rss_limit_mb);
  return origo;
}

std::string InputPath(const RunOptions& run, const GateOptions& gate,
                      const StoredRecord& record) {
  return gate.printed_state.value_or(run.state) /
         fs::relative(record.input_path, run.state);
}

std::string ReplayLine(const RunOptions& run, const GateOptions& gate,
                       const Target& target, const StoredRecord& record) {
  Words words = {InputPath(run, gate, record)};
  if (gate.replay_command) return Followed(*gate.replay_command, words);
  if (record.input.size() > target.options().max_length.value_or(UINT64_MAX)) {
    words.insert(words.end(),
                 {"--max-len", std::to_string(record.input.size())});
  }
  return InvocationOf(run).Line("replay", words);
}

// No corpus holds what fuzzing has just found, so `inputs` are named too.
std::string UpdateLine(const RunOptions& run, const GateOptions& gate,
                       const fs::path& baseline, const Words& inputs) {
  if (gate.update_command) return Followed(*gate.update_command, inputs);
  Words words(run.paths.begin(), run.paths.end());
  words.insert(words.end(), inputs.begin(), inputs.end());
  words.insert(words.end(), {"--baseline", baseline, "--update"});
  if (const auto length = run.target_options.max_length)
    words.insert(words.end(), {"--max-len", std::to_string(*length)});
  return InvocationOf(run).Line("gate", words);
}

}  // namespace

std::string ProfileLine(const RunOptions& run, const GateOptions& gate,
                        const std::string& input) {
  if (gate.replay_command) return *gate.replay_command;
  // The name of an archive's entry is no path.
  if (fs::exists(input)) return InvocationOf(run).Line("profile", {input});
  return InvocationOf(run).Line("profile",
                                Words(run.paths.begin(), run.paths.end()));
}

void AddCommands(Verdict& verdict, const RunOptions& run,
                 const GateOptions& gate, const Target& target) {
  Words fuzzed;
  for (GatedFinding& finding : verdict.findings) {
    for (GatedSite& site : finding.sites) {
      if (site.record.report_path.empty()) continue;
      site.command = ReplayLine(run, gate, target, site.record);
      if (site.standing == Standing::kNew && GateFuzzes(target))
        fuzzed.push_back(InputPath(run, gate, site.record));
    }
  }
  if (gate.baseline && !verdict.updated &&
      (!verdict.Passes() || verdict.Count(Standing::kFixed) != 0)) {
    verdict.update_command = UpdateLine(run, gate, *gate.baseline, fuzzed);
  }
}

}  // namespace origo
