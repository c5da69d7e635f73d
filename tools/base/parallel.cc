#include "tools/base/parallel.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

#include "tools/base/clock.h"
#include "tools/base/interrupt.h"

namespace origo {

size_t InParallel(size_t count, size_t threads,
                  const std::function<void(size_t, size_t)>& work,
                  const std::function<void(size_t)>& on_progress) {
  std::atomic<size_t> next = 0;
  std::atomic<size_t> done = 0;
  std::vector<std::future<void>> results(std::min(threads, count));
  for (size_t thread = 0; thread < results.size(); ++thread) {
    results[thread] = std::async(std::launch::async, [&, thread] {
      for (size_t i; !Interrupted() && (i = next++) < count; ++done)
        work(i, thread);
    });
  }
  for (std::future<void>& result : results) {
    while (result.wait_for(Seconds{0.1}) != std::future_status::ready)
      on_progress(done);
    result.get();
  }
  return done;
}

}  // namespace origo
