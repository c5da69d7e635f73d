// The faults that libFuzzer reports and no sanitizer does: timeouts, memory
// limits, calls to exit and writes to the input.

#ifndef ORIGO_RUNTIME_WORKER_FAULTS_H_
#define ORIGO_RUNTIME_WORKER_FAULTS_H_

namespace origo {

// Installs handlers for kTimeoutSignal and kMemorySignal.
void HandleSupervisorSignals();

// Reports and exits if this process has ever been over its memory limit. Pages
// that it shares, such as the segment's, do not count.
void CheckPeakMemory();

}  // namespace origo

#endif  // ORIGO_RUNTIME_WORKER_FAULTS_H_
