// One segment of a campaign: its session, and the thread that packs its stacks.

#ifndef ORIGO_TOOLS_CAMPAIGN_GENERATION_H_
#define ORIGO_TOOLS_CAMPAIGN_GENERATION_H_

#include <atomic>
#include <cstdint>
#include <optional>
#include <thread>

#include "tools/campaign/statistics.h"
#include "tools/target/session.h"

namespace origo {

class Generation {
 public:
  Generation(const Target& target, const Session::Options& options,
             InputLog& corpus);

  Session& session() { return session_; }

  // Whether the segment is full, and has served long enough to be worth the
  // start of another: a corpus may fill a small one all by itself.
  bool IsSpent();

  // Adds this segment's counts, as they were when it was last seen intact.
  void AddTo(Statistics& statistics);

 private:
  void Pack(const std::stop_token& stop);

  Session session_;
  Clock::time_point start_ = Clock::now();
  std::optional<Clock::duration> warm_up_;
  Statistics counts_;
  std::atomic<uint64_t> freed_bytes_ = 0;
  std::jthread packer_;
};

}  // namespace origo

#endif  // ORIGO_TOOLS_CAMPAIGN_GENERATION_H_
