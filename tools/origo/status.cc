#include "tools/origo/status.h"

#include <algorithm>

#include "tools/base/log.h"

namespace origo {

void Status::Update(const Statistics& statistics, size_t findings) {
  if (statistics.elapsed >= next_) Finish(statistics, findings);
}

void Status::Finish(const Statistics& statistics, size_t findings) {
  next_ = statistics.elapsed + std::min(statistics.elapsed, Seconds{10});
  Log(Severity::kInfo,
      "time={:.0f}s executions={} edges={} corpus={} findings={}",
      statistics.elapsed.count(), statistics.executions, statistics.edges,
      statistics.corpus, findings);
}

}  // namespace origo
