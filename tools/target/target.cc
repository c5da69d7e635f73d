#include "tools/target/target.h"

#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <set>
#include <utility>

#include "runtime/segment/protocol.h"
#include "tools/base/error.h"
#include "tools/inputs/dictionary.h"
#include "tools/inputs/input.h"
#include "tools/inputs/side_files.h"
#include "tools/target/elf_file.h"

namespace origo {
namespace {

constexpr Seconds kDefaultTimeout{25};
constexpr uint64_t kDefaultRssLimitMb = 2048;

// A report must reach the supervisor whole, whatever the user's options say.
constexpr char kSanitizerOptions[] =
    "handle_abort=1:handle_sigill=1:handle_sigtrap=1:abort_on_error=0:"
    "log_path=stderr:color=never:print_summary=1";
constexpr char kUbsanOptions[] = ":print_stacktrace=1:report_error_type=1";

void CheckIsOrigoFuzzer(const fs::path& path) {
  const std::string name = path.string();
  if (access(path.c_str(), F_OK) != 0) {
    throw SystemError("cannot use the target {}", name);
  }
  const std::optional<ElfFile> file = ElfFile::Open(path);
  if (file && file->Section(kWorkerSection) && file->Section(kRuntimeSection)) {
    if (access(path.c_str(), X_OK) == 0) return;
    throw Error("the target {} is not executable. Run chmod +x on it", name);
  }
  if (file && !file->Section(kRuntimeSection) &&
      file->Section("__sancov_pcs")) {
    throw Error(
        "{} was not built by Origo. Build it with origo-cc or origo-c++ and "
        "-fsanitize=fuzzer",
        name);
  }
  throw Error(
      "{} is not a fuzzer. Give a program that defines LLVMFuzzerTestOneInput, "
      "linked by origo-cc or origo-c++ with -fsanitize=fuzzer",
      name);
}

std::pair<std::string, std::string> SplitAtEquals(const std::string& text) {
  const size_t equals = text.find('=');
  if (equals == std::string::npos) return {text, ""};
  return {text.substr(0, equals), text.substr(equals + 1)};
}

int64_t NumberIn(const std::string& flag, const std::string& value) {
  int64_t number = 0;
  const char* end = value.data() + value.size();
  if (std::from_chars(value.data(), end, number).ptr != end || value.empty()) {
    throw Error("the libFuzzer flag {} needs a number, not '{}'", flag, value);
  }
  return number;
}

// Moves the flags that Origo acts on itself to the options that are not set.
void TakeOverFlags(TargetOptions& options) {
  const std::set<std::string> modes = {
      "-analyze_dict", "-cleanse_crash",  "-fork",     "-help",
      "-jobs",         "-minimize_crash", "-merge",    "-set_cover_merge",
      "-workers",      "-seed_inputs",    "-stop_file"};
  TargetOptions flags;
  bool for_harness = false;
  for (const std::string& word : std::exchange(options.libfuzzer_flags, {})) {
    const auto [flag, value] = SplitAtEquals(word);
    const auto number = [&, &name = flag, &text = value](auto& option,
                                                         int64_t least) {
      using Value = std::remove_reference_t<decltype(*option)>;
      if (const int64_t given = NumberIn(name, text); given >= least) {
        option = static_cast<Value>(given);
      }
    };
    if (for_harness) {
      options.libfuzzer_flags.push_back(word);
    } else if (!flag.starts_with('-')) {
      throw Error("'{}' is no libFuzzer flag. Put a corpus before --", word);
    } else if (modes.contains(flag) && value != "0") {
      throw Error("origo cannot pass on {}. See --jobs, minimize and prune",
                  word);
    } else if (flag == "-max_total_time") {
      number(flags.time, 1);
    } else if (flag == "-runs") {
      number(flags.runs, 0);
    } else if (flag == "-seed") {
      number(flags.seed, 1);
    } else if (flag == "-max_len") {
      number(flags.max_length, 1);
    } else if (flag == "-timeout") {
      number(flags.timeout, 0);
    } else if (flag == "-rss_limit_mb") {
      number(flags.rss_limit_mb, 0);
    } else if (flag == "-dict") {
      flags.dictionary = value;
    } else if (flag != "-close_fd_mask") {
      for_harness = flag == "-ignore_remaining_args" && value != "0";
      options.libfuzzer_flags.push_back(word);
    }
  }
  const auto fill = [](auto& option, const auto& flag) {
    if (!option) option = flag;
  };
  fill(options.time, flags.time);
  fill(options.runs, flags.runs);
  fill(options.seed, flags.seed);
  fill(options.max_length, flags.max_length);
  fill(options.dictionary, flags.dictionary);
  fill(options.timeout, flags.timeout.value_or(kDefaultTimeout));
  fill(options.rss_limit_mb, flags.rss_limit_mb.value_or(kDefaultRssLimitMb));
}

std::vector<std::string> Environment(const SideFiles& side_files) {
  std::map<std::string, std::string> variables = side_files.environment;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const auto [name, value] = SplitAtEquals(*entry);
    variables[name] = value;
  }
  for (const auto& [name, value] : side_files.sanitizer_options) {
    variables[name] = value + ":" + variables[name];
  }
  for (const char* name : kSanitizerVariables) {
    variables[name] += fmt::format(":{}", kSanitizerOptions);
  }
  variables["UBSAN_OPTIONS"] += kUbsanOptions;
  std::vector<std::string> environment;
  environment.reserve(variables.size());
  for (const auto& [name, value] : variables) {
    environment.push_back(fmt::format("{}={}", name, value));
  }
  return environment;
}

}  // namespace

Target::Target(const fs::path& path, TargetOptions options)
    : path_(fs::absolute(path).lexically_normal()),
      options_(std::move(options)) {
  CheckIsOrigoFuzzer(path);
  const SideFiles side_files = ReadSideFiles(path);
  std::vector<std::string>& flags = options_.libfuzzer_flags;
  // Of two flags, libFuzzer takes the later.
  auto place = flags.begin();
  for (const auto& [name, value] : side_files.libfuzzer_flags) {
    place = flags.insert(place, fmt::format("-{}={}", name, value)) + 1;
  }
  if (options_.max_length == 0U) options_.max_length.reset();
  if (options_.seed == 0U) options_.seed.reset();
  TakeOverFlags(options_);
  if (options_.max_length > kMaxInputBytes) {
    throw Error("--max-len can be at most {}", kMaxInputBytes);
  }
  if (!options_.dictionary) options_.dictionary = side_files.dictionary;
  if (options_.dictionary) {
    dictionary_ = FormatDictionary(ReadDictionary(*options_.dictionary));
  }
  seed_corpus_ = side_files.seed_corpus;
  environment_ = Environment(side_files);
}

std::optional<std::string> Target::Flag(const std::string& name) const {
  std::optional<std::string> found;
  for (const std::string& word : options_.libfuzzer_flags) {
    const auto [flag, value] = SplitAtEquals(word);
    if (flag == "-" + name) found = value;
  }
  return found;
}

}  // namespace origo
