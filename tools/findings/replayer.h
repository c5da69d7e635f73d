// Runs one input at a time in a process that has run no other, with full
// reports.

#ifndef ORIGO_TOOLS_FINDINGS_REPLAYER_H_
#define ORIGO_TOOLS_FINDINGS_REPLAYER_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "tools/findings/sighting.h"
#include "tools/findings/symbolizer.h"
#include "tools/target/session.h"
#include "tools/target/target.h"

namespace origo {

class Replayer {
 public:
  struct Options {
    // How many inputs get a start of the target, and a segment, to themselves.
    // Later ones are forked from one start, which is many times faster.
    size_t starts = 0;
    Settings settings{};
    std::stop_token stop{};  // Ends replays as an interrupt does.
  };

  // Its processes end with the thread that calls Run.
  Replayer(const Target& target, Symbolizer& symbolizer, Options options);

  // What `input` showed, in order; with none, what the start alone showed.
  // Nothing if it was interrupted, or if something else kept killing it.
  std::optional<std::vector<Sighting>> Run(const std::string* input);

  // As in -fsanitize=. Known once Run has started the target.
  const std::string& sanitizer() const { return sanitizer_; }
  // False once the target has turned out to run threads.
  bool can_fork() const { return can_fork_; }

 private:
  bool MustEnd() const;
  void PrepareSession(uint64_t input_bytes);
  std::optional<std::vector<Sighting>> Attempt(const InputLog& batch);

  const Target& target_;
  Symbolizer& symbolizer_;
  Options options_;
  std::string sanitizer_;
  bool can_fork_ = true;
  uint32_t jobs_ = 0;
  InputLog no_corpus_;
  std::optional<Session> session_;
};

}  // namespace origo

#endif  // ORIGO_TOOLS_FINDINGS_REPLAYER_H_
