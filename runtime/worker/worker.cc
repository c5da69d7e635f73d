#include "runtime/worker/worker.h"

#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>

#include "runtime/sanitizer/cached_depots.h"
#include "runtime/sanitizer/observer.h"
#include "runtime/sanitizer/process.h"
#include "runtime/worker/leaks.h"

namespace origo {
namespace {

void Write(std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    const int64_t size = TEMP_FAILURE_RETRY(
        syscall(SYS_write, worker.pipe, bytes.data(), bytes.size()));
    if (size < 0) _exit(1);
    bytes = bytes.subspan(size);
  }
}

}  // namespace

constinit Worker worker;

void StartJob(const Job& job, int pipe) {
  if (worker.pipe >= 0) close(worker.pipe);
  worker.job = job;
  worker.pipe = pipe;
  worker.started = 0;
  observed_slot = &ProcessTables().slots[job.slot];
  PrepareSanitizerForWorker();
  if (job.kind != Job::Kind::kServe) StartWatchingForLeaks();
}

void SendReport(Report::Kind kind, uint32_t count,
                std::span<const std::byte> items, Bytes input) {
  const Report report{kind, observed_slot->position.load(), count,
                      static_cast<uint32_t>(input.size())};
  Write(std::as_bytes(std::span(&report, 1)));
  Write(items);
  Write(std::as_bytes(input));
}

void FinishJob() {
  CheckForLeaks();
  FlushCacheCounts();
  // The supervisor takes any last observations from the slot.
  SendReport(Report::Kind::kFinished, 0, {});
  _exit(0);
}

void* MapPrivate(size_t size) {
  void* memory = TryMapPrivate(size);
  if (memory == nullptr) {
    WriteError("origo: a worker cannot map memory\n");
    _exit(1);
  }
  return memory;
}

}  // namespace origo
