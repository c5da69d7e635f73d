// The command line of `origo`.

#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>
#include <cstdio>
#include <iostream>
#include <map>
#include <string>
#include <vector>

#include "tools/origo/commands.h"
#include "tools/origo/cores.h"
#include "tools/origo/help.h"
#include "tools/origo/version.h"

namespace origo {
namespace {

constexpr size_t kMaxJobs = 256;
constexpr uint64_t kMaxDepotLimitMb = 16384;

Seconds ParseTime(const std::string& option, const std::string& text) {
  const std::map<std::string, double> units = {
      {"", 1}, {"s", 1}, {"m", 60}, {"h", 3600}, {"d", 86400}};
  double number = -1;
  const char* end = text.data() + text.size();
  const char* rest =
      std::from_chars(text.data(), end, number, std::chars_format::fixed).ptr;
  const auto unit = units.find({rest, end});
  if (unit == units.end() || !(number >= 0 && number < 1e9)) {
    throw CLI::ValidationError(
        option, "'" + text + "' is not a time such as 90, 90s, 10m or 2h");
  }
  return Seconds(number * unit->second);
}

class Parser {
 public:
  Parser() {
    arguments_.jobs = std::min(UsableCores(), kMaxJobs);
    app_.require_subcommand(1);
    app_.set_version_flag("--version", std::string("origo ") + kVersion);
    app_.get_formatter()->label("TEXT", "");
    app_.get_formatter()->label("REQUIRED", "(required)");
    app_.footer(Examples(""));

    CLI::App* fuzz = AddTargetCommand(
        "fuzz", "Fuzz until stopped, or until --time or --runs", FuzzCommand);
    fuzz->add_option("CORPUS", arguments_.paths,
                     "Files, folders or zip archives");
    AddFuzzingOptions(fuzz);

    AddTargetCommand("replay", "Run each input once, and store findings",
                     ReplayCommand)
        ->add_option("INPUT", arguments_.paths,
                     "Files, folders or zip archives")
        ->required();

    CLI::App* findings = AddCommand(
        "findings", "List the stored findings, or show one", FindingsCommand);
    findings->add_option("ID", arguments_.id, "A finding's ID, or its start");
    AddSources(findings);

    CLI::App* minimize = AddTargetCommand(
        "minimize", "Shrink the stored input of a finding", MinimizeCommand);
    minimize->add_option("ID", arguments_.id, "A finding's ID, or its start")
        ->required();
    AddTime(minimize, "--time", arguments_.target_options.time,
            "Give up after this long (5m)");

    AddGate();
    AddProfile();

    AddTargetCommand("prune", "Shrink the stored corpus, keeping its coverage",
                     PruneCommand);

    AddCommand("merge", "Fold other state folders into this one", MergeCommand)
        ->add_option("STATE", arguments_.states, "State folders")
        ->required();

    AddReport();

    AddCommand("doctor", "Check this machine, and a target", DoctorCommand)
        ->add_option("TARGET", arguments_.target, "A fuzzer built by origo-cc");

    app_.add_subcommand("completion",
                        "Print the completion script for bash and zsh")
        ->footer(Examples("completion"))
        ->callback([this] {
          std::cout << CompletionScript(Syntaxes());
          throw CLI::Success();
        });
  }

  int Run(int argc, char** argv) {
    char** end = argv + argc;
    char** dashes = std::find(argv, end, std::string_view("--"));
    if (dashes != end)
      arguments_.target_options.libfuzzer_flags = {dashes + 1, end};
    try {
      app_.parse(static_cast<int>(dashes - argv), argv);
    } catch (const CLI::ParseError& error) {
      if (error.get_exit_code() == 0) return app_.exit(error);
      DiscardVerdict(arguments_);
      std::cerr << (argc == 1 ? app_.help()
                              : UsageError(Syntaxes(), {argv + 1, dashes},
                                           error.what()));
      return static_cast<int>(ExitCode::kFailed);
    }
    return static_cast<int>(Execute(*command_, arguments_));
  }

 private:
  std::vector<Syntax> Syntaxes() const {
    std::vector<Syntax> syntaxes;
    for (const CLI::App* app : app_.get_subcommands({})) {
      Syntax& syntax = syntaxes.emplace_back();
      syntax.name = app->get_name();
      for (const CLI::Option* option : app->get_options()) {
        (option->get_positional() ? syntax.positionals : syntax.options)
            .push_back(option->get_name());
        if (option->nonpositional() && option->get_expected_min() > 0)
          syntax.valued.push_back(option->get_name());
      }
    }
    return syntaxes;
  }

  CLI::App* AddCommand(const std::string& name, const std::string& description,
                       Command& command) {
    CLI::App* app = app_.add_subcommand(name, description);
    app->footer(Examples(name));
    app->callback([this, name, &command] {
      arguments_.command = name;
      command_ = &command;
    });
    app->add_option("--state", arguments_.state, "The state folder (.origo)")
        ->type_name("DIR");
    app->add_option("--json", arguments_.json, "Write a summary to this file")
        ->type_name("FILE");
    app->add_flag("--verbose", arguments_.verbose, "Say more");
    return app;
  }

  CLI::App* AddTargetCommand(const std::string& name,
                             const std::string& description, Command& command) {
    CLI::App* app = AddCommand(name, description, command);
    TargetOptions& options = arguments_.target_options;
    app->add_option("TARGET", arguments_.target, "A fuzzer built by origo-cc")
        ->required();
    app->add_option("--jobs", arguments_.jobs, "Workers (the usable cores)")
        ->type_name("N")
        ->check(CLI::Range(size_t{1}, kMaxJobs).description(""));
    AddCount(app, "--max-len", options.max_length,
             "The longest input, in bytes");
    AddTime(app, "--timeout", options.timeout,
            "The longest time for one input (25s)");
    AddCount(app, "--rss-limit-mb", options.rss_limit_mb,
             "The most memory for one worker; 0 for no limit (2048)");
    app->add_option("--depot-limit-mb", options.depot_limit_mb,
                    "The most that depots may hold (256)")
        ->type_name("N")
        ->check(CLI::Range(uint64_t{1}, kMaxDepotLimitMb).description(""));
    app->add_option("--allocator", arguments_.allocators,
                    "A wrapper of malloc to look through; may be repeated")
        ->type_name("FUNCTION")
        ->allow_extra_args(false);
    AddCount(app, "--seed", options.seed,
             "Makes the random choices repeatable");
    return app;
  }

  void AddReport() {
    CLI::App* app = AddCommand(
        "report", "Write the state folder as one HTML page", ReportCommand);
    app->add_option("--output", arguments_.output, "The page to write")
        ->type_name("FILE");
    app->add_option("--lcov", arguments_.lcov, "Write line coverage as LCOV")
        ->type_name("FILE");
    AddSources(app);
  }

  void AddSources(CLI::App* app) {
    app->add_option("--sources", arguments_.sources,
                    "A tree to look for source files in; may be repeated")
        ->type_name("DIR")
        ->allow_extra_args(false);
  }

  void AddGate() {
    CLI::App* app = AddTargetCommand(
        "gate", "Fail on new findings, and pass on known ones", GateCommand);
    app->add_option("CORPUS", arguments_.paths,
                    "Files, folders or zip archives");
    AddFuzzingOptions(app);
    GateOptions& gate = arguments_.gate;
    // Taken at once, so that a usage error can discard an old verdict.
    const auto add = [&](const char* name, auto& value, const char* type,
                         const char* description) {
      return app->add_option(name, value, description)
          ->type_name(type)
          ->trigger_on_parse();
    };
    CLI::Option* baseline =
        add("--baseline", gate.baseline, "DIR", "The known findings");
    app->add_flag("--update", gate.update, "Accept what this run finds")
        ->needs(baseline);
    add("--base", gate.base, "OLD_TARGET", "What this build shows is known")
        ->excludes(baseline);
    add("--tolerance", gate.tolerance, "PERCENT",
        "How much a profiling build's costs may grow (10)")
        ->check(CLI::Range(0.0, 1e6));
    add("--sarif", gate.sarif, "FILE", "Write the verdict as SARIF");
    add("--junit", gate.junit, "FILE", "Write the verdict as JUnit XML");
    add("--markdown", gate.markdown, "FILE", "Write the verdict as Markdown");
    add("--source-root", gate.source_root, "DIR",
        "What source paths are relative to (the git work tree)");
    add("--replay-command", gate.replay_command, "TEXT",
        "Print this, and an input, as the way to reproduce");
    add("--update-command", gate.update_command, "TEXT",
        "Print this, and any fuzzed inputs, as the way to accept");
    add("--printed-state", gate.printed_state, "DIR",
        "What printed commands call the state folder");
  }

  void AddProfile() {
    CLI::App* app = AddTargetCommand(
        "profile", "Count what each input allocates, or the lines that it runs",
        ProfileCommand);
    app->add_option("CORPUS", arguments_.paths,
                    "Files, folders or zip archives");
    ProfileArguments& profile = arguments_.profile;
    const auto add_file = [&](const char* name, auto& value, const char* help) {
      return app->add_option(name, value, help)->type_name("FILE");
    };
    app->add_option("--top", profile.top, "Rows in each table (10)")
        ->type_name("N");
    add_file("--pprof", profile.pprof, "Write the heap profile for pprof");
    add_file("--folded", profile.folded, "Write it as folded stacks");
    app->add_option("--metric", profile.metric, "What those count (bytes)")
        ->check(CLI::IsMember({"allocations", "bytes", "accesses"}));
    add_file("--sample-profile", profile.sample_profile,
             "Write the line counts for clang -fprofile-sample-use");
    add_file("--function-profile", profile.function_profile,
             "Write the line counts as JSON");
    add_file("--merge", profile.merged,
             "Add such a JSON file to both; may be repeated")
        ->allow_extra_args(false);
    app->add_flag("--md5", profile.md5, "Name their functions by GUID alone");
    app->add_flag("--flatten", profile.flatten,
                  "Fold inlined calls into their functions' own profiles");
  }

  void AddFuzzingOptions(CLI::App* app) {
    TargetOptions& options = arguments_.target_options;
    AddTime(app, "--time", options.time,
            "How long to fuzz: 90, 90s, 10m or 2h");
    AddCount(app, "--runs", options.runs, "Executions, summed over workers");
    app->add_option("--dict", options.dictionary, "A dictionary")
        ->type_name("FILE");
  }

  template <typename Number>
  static void AddCount(CLI::App* app, const std::string& name,
                       std::optional<Number>& count,
                       const std::string& description) {
    const auto parse = [name, &count](const std::string& text) {
      const char* end = text.data() + text.size();
      const auto [rest, error] =
          std::from_chars(text.data(), end, count.emplace());
      if (rest != end || error != std::errc{}) {
        throw CLI::ValidationError(name, "'" + text + "' is not a count");
      }
    };
    app->add_option_function<std::string>(name, parse, description)
        ->type_name("N");
  }

  static void AddTime(CLI::App* app, const std::string& name,
                      std::optional<Seconds>& time,
                      const std::string& description) {
    app->add_option_function<std::string>(
           name,
           [name, &time](const std::string& text) {
             time = ParseTime(name, text);
           },
           description)
        ->type_name("T");
  }

  CLI::App app_{
      "Fuzzes C and C++ under MemorySanitizer, with full origin chains.",
      "origo"};
  Arguments arguments_;
  Command* command_ = nullptr;
};

}  // namespace
}  // namespace origo

int main(int argc, char** argv) { return origo::Parser().Run(argc, argv); }
