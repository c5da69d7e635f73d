// Checks the machine and a target by trying them, and says how to mend what
// does not work.

#include <fmt/format.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileUtilities.h>
#include <unistd.h>

#include <functional>
#include <sstream>

#include "tools/base/error.h"
#include "tools/base/interrupt.h"
#include "tools/base/json.h"
#include "tools/findings/replayer.h"
#include "tools/origo/commands.h"
#include "tools/report/module_edges.h"
#include "tools/target/process_group.h"
#include "tools/terminal/terminal.h"

namespace origo {
namespace {

constexpr uintmax_t kLeastFreeBytes = 100 << 20;

// It needs the instrumented libc++, and reads uninitialised memory.
constexpr char kProbe[] = R"(#include <new>
volatile int sink;
extern "C" int LLVMFuzzerTestOneInput(const char*, unsigned long) {
  int* volatile number = new (std::nothrow) int;
  if (*number == 1) sink = 1;
  delete number;
  return 0;
})";

// Origo works in spite of it, but less well.
struct Warning : Error {
  using Error::Error;
};

class Checks {
 public:
  explicit Checks(Json& results) : results_(results = Json::array()) {}

  // `check` returns what it found, or throws what to do. False if it failed.
  bool Run(const std::string& name, const std::function<std::string()>& check) {
    if (Interrupted()) throw Error("interrupted before every check had run");
    try {
      Show(name, "ok", Style::kGreen, check());
    } catch (const Warning& warning) {
      Show(name, "warning", Style::kYellow, warning.what());
    } catch (const std::exception& error) {
      Show(name, "failed", Style::kRed, error.what());
      return sound_ = false;
    }
    return true;
  }

  bool sound() const { return sound_; }

 private:
  void Show(const std::string& name, const char* result, Style style,
            const std::string& message) {
    results_.push_back(
        {{"check", name}, {"result", result}, {"message", message}});
    std::string margin = fmt::format(
        "{} {:12}", terminal_.Paint(style, fmt::format("{:7}", result)), name);
    std::istringstream lines(message);
    for (std::string line; std::getline(lines, line);
         margin = std::string(20, ' ')) {
      fmt::print("{} {}\n", margin, terminal_.Paint(Style::kPlain, line));
    }
    std::fflush(stdout);
  }

  Json& results_;
  Terminal terminal_{STDOUT_FILENO};
  bool sound_ = true;
};

// Throws an Error with the output unless the command succeeds.
std::string OutputOf(const std::vector<std::string>& command,
                     std::vector<std::string> environment,
                     std::string_view input) {
  for (char** entry = environ; *entry != nullptr; ++entry)
    environment.emplace_back(*entry);
  const Descriptor source = MemoryFile(input);
  const OutputFile output;
  ProcessGroup process(command, environment,
                       {{STDIN_FILENO, source.get()},
                        {STDOUT_FILENO, output.descriptor().get()},
                        {STDERR_FILENO, output.descriptor().get()}});
  while (!process.Status() && !Interrupted()) usleep(5000);
  std::string text = output.Read(0, output.size());
  if (process.Status() == 0) return text;
  throw Error("{} failed. Mend what it says, or install Origo again:\n{}",
              command.front(), text);
}

// The target, and the libraries that the loader gives it.
std::vector<std::string> ModulesOf(const fs::path& target) {
  std::vector<std::string> modules = {target};
  std::istringstream lines(
      OutputOf({target}, {"LD_TRACE_LOADED_OBJECTS=1"}, ""));
  for (std::string line; std::getline(lines, line);) {
    const size_t arrow = line.find(" => ");
    const size_t start = arrow == std::string::npos ? 1 : arrow + 4;
    if (!line.empty())
      modules.push_back(line.substr(start, line.rfind(" (0x") - start));
  }
  return modules;
}

// One start of a target, on one input.
struct Trial {
  Trial(const Target& target, Symbolizer& symbolizer) {
    const std::string input = "\n";
    Replayer replayer(target, symbolizer, {});
    sightings = replayer.Run(&input).value_or(sightings);
    if (Interrupted()) throw Error("interrupted");
    sanitizer = replayer.sanitizer();
    modules = ModulesOf(target.path());
    forks = replayer.can_fork();
  }

  std::string sanitizer;
  std::vector<std::string> modules;
  std::vector<Sighting> sightings;
  bool forks;
};

std::string CompileProbe(const fs::path& program) {
  const fs::path compiler =
      fs::read_symlink("/proc/self/exe").replace_filename("origo-c++");
  if (!fs::exists(compiler))
    throw Error("{} is missing. Install Origo again", compiler.string());
  OutputOf(
      {compiler, "-fsanitize=fuzzer", "-o", program, "-xc++", "/dev/stdin"}, {},
      kProbe);
  return compiler.string() + " builds a fuzzer";
}

void CheckMachine(Checks& checks, Symbolizer& symbolizer) {
  llvm::SmallString<0> name;
  llvm::sys::fs::createUniquePath("origo-doctor-%%%%%%%%%%%%", name,
                                  /*MakeAbsolute=*/true);
  const llvm::FileRemover remover(name);
  const fs::path probe = std::string(name);
  if (!checks.Run("compiler", [&] { return CompileProbe(probe); })) return;
  checks.Run("sanitizer", [&] {
    const Trial trial(Target(probe, {}), symbolizer);
    if (trial.sightings.empty() || trial.sightings.front().origin.empty()) {
      throw Error(
          "MemorySanitizer missed a planted bug or its origin. Unset "
          "MSAN_OPTIONS, or install Origo again");
    }
    return "MemorySanitizer finds a planted bug and its origin";
  });
}

std::string CheckStateFolder(const fs::path& state) {
  if (fs::exists(state / "FORMAT")) State::Open(state);
  fs::path folder = fs::absolute(state);
  while (!fs::exists(folder)) folder = folder.parent_path();
  if (!fs::is_directory(folder) || access(folder.c_str(), W_OK | X_OK) != 0) {
    throw Error(
        "{} is not a folder that can be written. Give another with --state",
        folder.string());
  }
  const uintmax_t free = fs::space(folder).available;
  if (free < kLeastFreeBytes) {
    throw Warning("{} has only {} free. Make room, or give another --state",
                  folder.string(), ShortBytes(free));
  }
  return fmt::format("{} can be written, with {} free", state.string(),
                     ShortBytes(free));
}

std::string CheckLibraries(const Trial& trial, Symbolizer& symbolizer) {
  std::vector<std::string> lacking = trial.modules;
  std::erase_if(lacking, [&](const std::string& module) {
    return !symbolizer.LacksMemorySanitizer(module);
  });
  if (lacking.empty()) return "all are instrumented, or the system's";
  throw Warning(
      "what these write will look uninitialised. Rebuild them with "
      "origo-cc:\n{}",
      fmt::join(lacking, "\n"));
}

void CheckTarget(Checks& checks, const fs::path& path, Symbolizer& symbolizer) {
  std::optional<Trial> trial;
  const bool starts = checks.Run("target", [&] {
    trial.emplace(Target(path, {}), symbolizer);
    return fmt::format("{} starts, with the sanitizer '{}'", path.string(),
                       trial->sanitizer);
  });
  if (!starts) return;
  checks.Run("coverage", [&] {
    uint64_t edges = 0;
    for (const std::string& module : trial->modules)
      edges += BuildOf(module).value_or(ModuleBuild{}).edges;
    if (edges == 0)
      throw Warning(
          "it has no edges to guide fuzzing. Compile its code with "
          "-fsanitize=fuzzer-no-link");
    return fmt::format("{} edges", edges);
  });
  checks.Run("line tables", [&] {
    const std::optional<ElfFile> file = ElfFile::Open(path);
    if (file &&
        (file->Section(".debug_line") || file->Section(".gnu_debuglink")))
      return "present";
    throw Warning(
        "findings will have no files or lines. Do not strip the target or pass "
        "-g0");
  });
  checks.Run("workers", [&] {
    if (trial->forks) return "can be forked";
    throw Warning(
        "it starts threads before its first input, so each worker must start "
        "anew. Start them later");
  });
  checks.Run("first input", [&] {
    if (trial->sightings.empty()) return "a line end runs cleanly";
    throw Warning(
        "a line end already shows {}. Fix that, or fuzzing may not get far",
        trial->sightings.front().Title());
  });
  if (trial->sanitizer == "memory")
    checks.Run("libraries", [&] { return CheckLibraries(*trial, symbolizer); });
}

}  // namespace

ExitCode DoctorCommand(const Arguments& arguments, Json& summary) {
  Checks checks(summary["checks"]);
  Symbolizer symbolizer;
  CheckMachine(checks, symbolizer);
  checks.Run("state", [&] { return CheckStateFolder(arguments.state); });
  if (!arguments.target.empty())
    CheckTarget(checks, arguments.target, symbolizer);
  return checks.sound() ? ExitCode::kClean : ExitCode::kFailed;
}

}  // namespace origo
