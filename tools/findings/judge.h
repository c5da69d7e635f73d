// Decides, by replaying an input, which of the things that it showed count.

#ifndef ORIGO_TOOLS_FINDINGS_JUDGE_H_
#define ORIGO_TOOLS_FINDINGS_JUDGE_H_

#include <atomic>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tools/findings/sighting.h"
#include "tools/findings/symbolizer.h"
#include "tools/target/session.h"
#include "tools/target/target.h"

namespace origo {

// How a sighting stands to the uninitialised reads before it in its execution.
enum class Role {
  kIndependent,  // There was none.
  kSameOrigin,   // It reads an origin that was read before.
  kFollower,     // It may depend on what the memory happened to hold.
};

Role RoleOf(std::span<const Sighting> execution, size_t index);

// With reports if `modules`, those of the process, are given.
std::vector<Sighting> SightingsOf(
    const Incident& incident, const std::string& sanitizer,
    Symbolizer& symbolizer, const std::vector<std::string>* modules = nullptr);

class Judge {
 public:
  Judge(const Target& target, Symbolizer& symbolizer)
      : target_(target), symbolizer_(symbolizer) {}

  // The findings of `input`, each replayed in a fresh process and segment.
  // `seen` is what a worker saw; a report in it counts even if it does not
  // replay, or if an interrupt leaves no time to try.
  std::vector<Record> Decide(const std::string& input,
                             const std::vector<Sighting>& seen = {});

  // What the target leaks before its first input.
  std::vector<Record> StartLeaks();

  // From any thread: ends replays as an interrupt would.
  void Cancel() { cancelled_ = true; }

 private:
  // Nothing if it was interrupted.
  std::optional<std::vector<Sighting>> Replay(const std::string* input,
                                              const Settings& settings);
  std::vector<Sighting> RealFollowers(const std::string& input);

  const Target& target_;
  Symbolizer& symbolizer_;
  std::atomic<bool> cancelled_ = false;
};

}  // namespace origo

#endif  // ORIGO_TOOLS_FINDINGS_JUDGE_H_
