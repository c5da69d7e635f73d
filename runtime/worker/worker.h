// The job that this process is doing for a supervisor.

#ifndef ORIGO_RUNTIME_WORKER_WORKER_H_
#define ORIGO_RUNTIME_WORKER_WORKER_H_

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>

#include "runtime/segment/protocol.h"
#include "runtime/worker/engine.h"

namespace origo {

struct Worker {
  enum class Executions {
    kCounted,
    kUncounted,  // libFuzzer repeats an input when it suspects a leak.
    kRejected,   // Not run, as if the target had returned -1.
    kPretended,  // Not run, as if the target had done nothing.
  };

  Fuzzer* fuzzer = nullptr;  // Null without a supervisor.
  Job job{};
  int pipe = -1;
  Executions executions = Executions::kCounted;
  uint64_t started = 0;  // Counted executions.
  std::atomic<bool> timed_out = false;
};

extern Worker worker;

// Makes `job` this process's own. Reports go to `pipe`.
void StartJob(const Job& job, int pipe);

// Sends a Report about the current input. Exits if nobody is listening.
void SendReport(Report::Kind kind, uint32_t count,
                std::span<const std::byte> items, Bytes input = {});

// Ends the process, after a last look for leaks.
[[noreturn]] void FinishJob();

// As TryMapPrivate, but exits if there is no memory.
void* MapPrivate(size_t size);

}  // namespace origo

#endif  // ORIGO_RUNTIME_WORKER_WORKER_H_
