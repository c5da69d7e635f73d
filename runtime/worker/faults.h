// The faults that libFuzzer reports and no sanitizer does: timeouts, memory
// limits, calls to exit and writes to the input.

#ifndef ORIGO_RUNTIME_WORKER_FAULTS_H_
#define ORIGO_RUNTIME_WORKER_FAULTS_H_

#include <cstdint>

namespace origo {

// Installs handlers for kTimeoutSignal and kMemorySignal.
void HandleSupervisorSignals();

// Whether this process has ever held more than `bytes`. Pages that it shares,
// such as the segment's, do not count.
bool HasUsedOver(uint64_t bytes);

// Reports and exits if it has ever been over its memory limit.
void CheckPeakMemory();

}  // namespace origo

#endif  // ORIGO_RUNTIME_WORKER_FAULTS_H_
