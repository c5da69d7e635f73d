// Profiling builds, as the pass, the runtime and the supervisor all see them.

#ifndef ORIGO_RUNTIME_CACHE_PROFILING_H_
#define ORIGO_RUNTIME_CACHE_PROFILING_H_

#include <cstdint>

namespace origo {

// The accesses to `address` are counted in the uint64_t with the index
// address >> kGranuleBits, in an array that starts at kCountersAddress. That
// fits an instruction's displacement.
inline constexpr int kGranuleBits = 6;
inline constexpr uint64_t kCountersAddress = 0x7fff8000;

// thread_local {frame pointer, address}[kContextEntries]: the last call that
// the owner of each entry of the calling context made out of its object file.
// It leads to the user's code from inside a library that has no frame pointers.
inline constexpr char kLastCallsVariable[] = "__origo_last_calls";

// bool, defined by code that counts its stack accesses.
inline constexpr char kCountsStackVariable[] = "__origo_counts_stack";

// A program with the heap profiler's runtime has this section.
inline constexpr char kHeapProfileSection[] = ".origo.heap";

// The first line of the file that a program without a supervisor writes.
inline constexpr char kRecordedProfileMark[] = "origo heap profile 1";

// The line counters of one object file.
struct LineUnit {
  LineUnit* next;
  // A JSON text that ends in a NUL, in kLinesSection:
  //   "functions": [[symbol, file, first line]]
  //   "places":    [[function, file, line, discriminator, caller]]
  //   "lines", "entries": [[counter, place]]
  // A file is an index into "files". The caller is the earlier place at which
  // the function was inlined, or -1. An entry counts the calls of a function.
  const char* description;
  uint64_t* counters;
  uint64_t size;
};

inline constexpr char kLinesSection[] = ".origo.lines";
// void(LineUnit*), called by a constructor. Only a fuzzer defines it.
inline constexpr char kAddLineUnitFunction[] = "__origo_add_line_unit";

}  // namespace origo

#endif  // ORIGO_RUNTIME_CACHE_PROFILING_H_
