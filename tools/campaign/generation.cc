#include "tools/campaign/generation.h"

#include <chrono>
#include <condition_variable>
#include <mutex>

#include "runtime/depot/stack_packer.h"

namespace origo {
namespace {

constexpr std::chrono::milliseconds kPackInterval{20};
constexpr int kLivesPerWarmUp = 4;

}  // namespace

Generation::Generation(const Target& target, const Session::Options& options,
                       InputLog& corpus)
    : session_(target, options, corpus),
      packer_([this](const std::stop_token& stop) { Pack(stop); }) {}

void Generation::Pack(const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any idle;
  while (!idle.wait_for(lock, stop, kPackInterval,
                        [&] { return stop.stop_requested(); })) {
    freed_bytes_ += PackCompletedBlocks(session_.tables().stacks.store());
  }
}

bool Generation::IsSpent() {
  const Clock::duration age = Clock::now() - start_;
  if (!warm_up_ && session_.Executions() != 0) warm_up_ = age;
  return warm_up_ && session_.tables().budget.full() &&
         age > *warm_up_ * kLivesPerWarmUp;
}

void Generation::AddTo(Statistics& statistics) {
  const Tables& tables = session_.tables();
  const SharedCacheCounts& cache = tables.segment.control().cache;
  const Statistics now{.stacks = tables.stacks.size(),
                       .origins = tables.origins.size(),
                       .depot_bytes = tables.budget.held(),
                       .l1_hits = cache.l1_hits,
                       .l2_hits = cache.l2_hits,
                       .misses = cache.misses,
                       .disagreements = cache.disagreements};
  if (session_.Intact()) counts_ = now;
  statistics.stacks = counts_.stacks;
  statistics.origins = counts_.origins;
  statistics.depot_bytes = counts_.depot_bytes;
  statistics.segments += 1;
  statistics.freed_bytes += freed_bytes_;
  statistics.l1_hits += counts_.l1_hits;
  statistics.l2_hits += counts_.l2_hits;
  statistics.misses += counts_.misses;
  statistics.disagreements += counts_.disagreements;
}

}  // namespace origo
