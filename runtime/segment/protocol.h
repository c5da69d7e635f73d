// What a supervisor and a target say to each other outside the segment.
//
// The supervisor starts a target with the descriptors below. The target sends
// kHello once libFuzzer is ready, and then takes Jobs: it forks a worker for
// each, or does one itself. Every process reports on a pipe of its own.

#ifndef ORIGO_RUNTIME_SEGMENT_PROTOCOL_H_
#define ORIGO_RUNTIME_SEGMENT_PROTOCOL_H_

#include <cstdint>
#include <string_view>

#include "runtime/segment/ids.h"
#include "runtime/segment/slot.h"

namespace origo {

inline constexpr int kSegmentDescriptor = 197;
inline constexpr int kControlDescriptor = 198;    // A SOCK_SEQPACKET socket.
inline constexpr int kCorpusLogDescriptor = 199;  // InputRecords.

// The ELF sections that hold the code of the sanitizer and of libFuzzer, each
// with Origo's additions.
inline constexpr char kRuntimeSection[] = ".origo.runtime";
inline constexpr char kWorkerSection[] = ".origo.worker";

// A worker leaves symbolizing to its supervisor. Where a report has a stack, it
// prints this, the StackId in decimal, and a line end.
inline constexpr std::string_view kStackMark = "\x01origo-stack ";

// Sent to a worker's main thread, to make it report its input and exit.
inline constexpr int kTimeoutSignal = 61;
inline constexpr int kMemorySignal = 62;

// Followed by `size` bytes. A batch and the corpus log are files of these.
struct InputRecord {
  uint32_t size;
  uint32_t author;  // The Job::id that found it.
  uint32_t banned;  // It killed a process that only meant to learn from it.
};

// Sent with the write end of the report pipe and, for kRun, a batch.
struct Job {
  enum class Kind : uint32_t {
    kServe,  // Learn from the corpus log, and fork a worker for each Job.
    kRun,    // Execute each input of the batch once.
    kFuzz,
  };

  Kind kind;
  uint32_t id;
  uint32_t slot;
  uint32_t seed;
  uint64_t runs;    // The most executions that a kFuzz job may start.
  uint64_t length;  // How long its mutations may be from the start.
};

// From a target, on the control socket.
struct Notice {
  enum class Kind : uint32_t { kHello, kForked, kExited, kUnforkable };

  Kind kind;
  uint32_t job;
  int32_t pid;
  int32_t status;       // As from waitpid.
  ShortText sanitizer;  // For kHello, as in -fsanitize=.
};

// On a report pipe; followed by `count` items and then `input_size` bytes.
struct Report {
  enum class Kind : uint32_t {
    kNewInput,      // Items are the Frames of edges that it reached first.
    kObservations,  // Items are Observations.
    kFinished,      // The job is done, and the process about to exit.
  };

  Kind kind;
  uint32_t position;  // As in Slot.
  uint32_t count;
  uint32_t input_size;
};

}  // namespace origo

#endif  // ORIGO_RUNTIME_SEGMENT_PROTOCOL_H_
