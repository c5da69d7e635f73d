// Decides, by replaying an input, which of the things that it showed count.

#ifndef ORIGO_TOOLS_FINDINGS_JUDGE_H_
#define ORIGO_TOOLS_FINDINGS_JUDGE_H_

#include <cstddef>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "tools/findings/replayer.h"
#include "tools/findings/sighting.h"
#include "tools/findings/symbolizer.h"
#include "tools/target/target.h"

namespace origo {

// How a sighting stands to the uninitialised reads before it in its execution.
enum class Role {
  kIndependent,  // There was none.
  kSameOrigin,   // It reads an origin that was read before.
  kFollower,     // It may depend on what the memory happened to hold.
};

Role RoleOf(std::span<const Sighting> execution, size_t index);

// Its processes end with the thread that uses it.
class Judge {
 public:
  // `stop` ends replays as an interrupt does.
  Judge(const Target& target, Symbolizer& symbolizer,
        const std::stop_token& stop = {});

  // The findings of `input`, each replayed in a process that has run no other.
  // `seen` is what a worker saw; a report in it counts even if it does not
  // replay, or if an interrupt leaves no time to try.
  std::vector<Record> Decide(const std::string& input,
                             const std::vector<Sighting>& seen = {});

  // What the target leaks before its first input.
  std::vector<Record> StartLeaks();

 private:
  std::vector<Sighting> RealFollowers(const std::string& input);

  Replayer plain_;
  Replayer first_fill_;
  Replayer second_fill_;
  Replayer start_leaks_;
};

}  // namespace origo

#endif  // ORIGO_TOOLS_FINDINGS_JUDGE_H_
