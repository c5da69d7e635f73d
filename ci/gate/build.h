// One build of a target: what it can see, and what inputs show in it.

#ifndef ORIGO_CI_GATE_BUILD_H_
#define ORIGO_CI_GATE_BUILD_H_

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "tools/findings/sighting.h"
#include "tools/findings/symbolizer.h"
#include "tools/target/target.h"

namespace origo {

// What decides whether a build, as it is run, could show a finding.
struct Sight {
  // The limit on what `sighting` went over; zero if there is none.
  double LimitFor(const Sighting& sighting) const;

  // Why `sighting`, once seen over `limit`, could not be seen now, if so.
  std::optional<std::string> BlindTo(const Sighting& sighting,
                                     double limit) const;

  std::string sanitizer;
  bool undefined_behavior = false;
  bool leaks = false;
  double timeout_seconds = 0;
  double rss_limit_mb = 0;
};

// Starts the target, and throws an Error if it does not start.
Sight SightOf(const Target& target);

using Replays = std::map<std::string, std::vector<Record>>;  // By input.

// Runs each input, whole, in a fresh process. The empty input also stands for
// the start of the target. Incomplete if the command is interrupted.
Replays ReplayEach(const Target& target, Symbolizer& symbolizer,
                   const Sight& sight, const std::set<std::string>& inputs,
                   size_t jobs);

}  // namespace origo

#endif  // ORIGO_CI_GATE_BUILD_H_
