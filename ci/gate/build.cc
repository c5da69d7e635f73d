#include "ci/gate/build.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <iterator>
#include <string_view>

#include "tools/base/interrupt.h"
#include "tools/findings/judge.h"
#include "tools/target/elf_file.h"
#include "tools/target/session.h"

namespace origo {
namespace {

constexpr char kNoSanitizer[] = "none";

std::string SanitizerOf(const Target& target) {
  InputLog nothing;
  Session session(target, {.forks = false, .settings = {}}, nothing);
  session.Start({Job::Kind::kRun, 1, 0, 0, 0, 0}, &nothing);
  while (session.HasJobs() && !Interrupted()) session.Poll();
  return session.sanitizer();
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
  std::atomic<size_t> next = 0;
  const auto replay = [&] {
    Judge judge(target, symbolizer);
    for (size_t i = next++; i < work.size(); i = next++) {
      auto& [input, records] = *work[i];
      records = judge.Decide(input);
      if (input.empty() && sight.leaks)
        std::ranges::move(judge.StartLeaks(), std::back_inserter(records));
    }
  };
  std::vector<std::future<void>> threads(std::min(jobs, work.size()));
  for (auto& thread : threads) thread = std::async(std::launch::async, replay);
  for (auto& thread : threads) thread.get();
  return replays;
}

}  // namespace origo
