// A fuzz target, and how it is to be started.

#ifndef ORIGO_TOOLS_TARGET_TARGET_H_
#define ORIGO_TOOLS_TARGET_TARGET_H_

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tools/base/clock.h"
#include "tools/base/files.h"

namespace origo {

inline constexpr std::array kSanitizerVariables = {
    "ASAN_OPTIONS", "LSAN_OPTIONS", "MSAN_OPTIONS", "UBSAN_OPTIONS"};

// What the user chose. Whatever is not set comes from the libFuzzer flags, then
// from the target's NAME.options, then from a default.
struct TargetOptions {
  std::optional<Seconds> time;
  std::optional<uint64_t> runs;
  std::optional<uint32_t> seed;
  std::optional<uint64_t> max_length;
  std::optional<fs::path> dictionary;
  std::optional<Seconds> timeout;
  std::optional<uint64_t> rss_limit_mb;
  uint64_t depot_limit_mb = 256;
  std::vector<std::string> libfuzzer_flags;
};

class Target {
 public:
  // Throws an Error unless `path` is a fuzzer that Origo built, and the options
  // and side files are sound.
  Target(const fs::path& path, TargetOptions options);

  const fs::path& path() const { return path_; }
  std::string name() const { return path_.filename(); }

  // With libFuzzer's flags for the same things, and defaults, folded in.
  const TargetOptions& options() const { return options_; }
  const std::optional<fs::path>& seed_corpus() const { return seed_corpus_; }
  // In libFuzzer's format; empty if there is none.
  const std::string& dictionary() const { return dictionary_; }
  const std::vector<std::string>& environment() const { return environment_; }

  // The value of a libFuzzer flag that is passed on to the target.
  std::optional<std::string> Flag(const std::string& name) const;

 private:
  fs::path path_;
  TargetOptions options_;
  std::optional<fs::path> seed_corpus_;
  std::string dictionary_;
  std::vector<std::string> environment_;
};

}  // namespace origo

#endif  // ORIGO_TOOLS_TARGET_TARGET_H_
