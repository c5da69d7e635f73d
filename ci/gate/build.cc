#include "ci/gate/build.h"

#include <algorithm>
#include <deque>
#include <iterator>
#include <string_view>

#include "tools/base/parallel.h"
#include "tools/findings/judge.h"
#include "tools/findings/replayer.h"
#include "tools/target/elf_file.h"
#include "tools/terminal/status.h"

namespace origo {
namespace {

constexpr char kNoSanitizer[] = "none";

std::string SanitizerOf(const Target& target) {
  Symbolizer symbolizer;
  Replayer replayer(target, symbolizer, {.starts = SIZE_MAX});
  replayer.Run(nullptr);
  return replayer.sanitizer();
}

// The last setting wins, and LSAN_OPTIONS is read after ASAN_OPTIONS.
bool DetectsLeaks(const Target& target) {
  constexpr std::string_view kOption = "detect_leaks=";
  bool detects = true;
  for (const std::string_view variable : target.environment()) {
    if (!variable.starts_with("ASAN_OPTIONS=") &&
        !variable.starts_with("LSAN_OPTIONS=")) {
      continue;
    }
    if (const size_t at = variable.rfind(kOption); at != std::string::npos) {
      const std::string_view value = variable.substr(at + kOption.size());
      detects = value.starts_with('1') || value.starts_with("true") ||
                value.starts_with("yes");
    }
  }
  return detects && target.Flag("detect_leaks") != "0";
}

}  // namespace

double Sight::LimitFor(const Sighting& sighting) const {
  if (!sighting.IsOverLimit()) return 0;
  return sighting.kind == "timeout" ? timeout_seconds : rss_limit_mb;
}

std::optional<std::string> Sight::BlindTo(const Sighting& sighting,
                                          double limit) const {
  if (sighting.sanitizer == "undefined" && !undefined_behavior &&
      sanitizer != kNoSanitizer) {
    return "this build has no UndefinedBehaviorSanitizer";
  }
  if (sighting.kind == "memory-leak" && !leaks) return "leak detection is off";
  const double now = LimitFor(sighting);
  if (limit != 0 && (now == 0 || now > limit)) {
    return "the limit is higher than when it was found";
  }
  return std::nullopt;
}

Sight SightOf(const Target& target) {
  const std::optional<ElfFile> file = ElfFile::Open(target.path());
  const bool undefined_behavior = file && file->linked_with_ubsan();
  std::string sanitizer = SanitizerOf(target);
  // A fuzzer with no sanitizer has UBSan's runtime, for its signal handlers.
  if (sanitizer == "undefined" && !undefined_behavior) sanitizer = kNoSanitizer;
  return {
      .sanitizer = sanitizer,
      .undefined_behavior = undefined_behavior,
      .leaks = (sanitizer == "address" || sanitizer == "leak") &&
               DetectsLeaks(target),
      .timeout_seconds = target.options().timeout.value_or(Seconds{}).count(),
      .rss_limit_mb =
          static_cast<double>(target.options().rss_limit_mb.value_or(0))};
}

Replays ReplayEach(const Target& target, Symbolizer& symbolizer,
                   const Sight& sight, const std::set<std::string>& inputs,
                   size_t jobs) {
  Replays replays;
  std::vector<Replays::iterator> work;
  work.reserve(inputs.size());
  for (const std::string& input : inputs)
    work.push_back(replays.try_emplace(input).first);
  std::deque<Judge> judges;
  while (judges.size() < std::min(jobs, work.size()))
    judges.emplace_back(target, symbolizer);
  const auto replay = [&](size_t index, size_t thread) {
    auto& [input, records] = *work[index];
    records = judges[thread].Decide(input);
    if (input.empty() && sight.leaks)
      std::ranges::move(judges[thread].StartLeaks(),
                        std::back_inserter(records));
  };
  Status status;
  InParallel(work.size(), jobs, replay, [&](size_t done) {
    status.UpdateCount("replayed", done, work.size());
  });
  return replays;
}

}  // namespace origo
