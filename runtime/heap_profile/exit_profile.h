// The profile of a program that runs without a supervisor.

#ifndef ORIGO_RUNTIME_HEAP_PROFILE_EXIT_PROFILE_H_
#define ORIGO_RUNTIME_HEAP_PROFILE_EXIT_PROFILE_H_

namespace origo {

// Counts from now on. This process, and each that it forks, writes its own
// allocations to PREFIX.PID.heap when it exits; tools/profile/recorded.cc
// reads that.
void ProfileUntilExit();

}  // namespace origo

#endif  // ORIGO_RUNTIME_HEAP_PROFILE_EXIT_PROFILE_H_
