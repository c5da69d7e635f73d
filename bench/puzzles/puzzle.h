// A puzzle is a row of locks, each opened by the next bytes of the input.

#ifndef ORIGO_BENCH_PUZZLES_PUZZLE_H_
#define ORIGO_BENCH_PUZZLES_PUZZLE_H_

#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { kLockBytes = 8 };

static volatile int opened;

// The store keeps each lock a branch of its own, which the fuzzer sees.
#define LOCK(index, opens)                                \
  if (size < (size_t)((index) + 1) * kLockBytes ||        \
      !opens(data + (size_t)(index) * kLockBytes, index)) \
    return 0;                                             \
  opened = (index)

// A file tells the benchmark, because a crash would add the time to report it.
static inline int Solved(void) {
  const char* path = getenv("PUZZLE_SOLVED");
  if (path) close(creat(path, 0600));
  return 0;
}

// Defines the target, given `int opens(const uint8_t* bytes, int index)`.
#define PUZZLE(opens)                                            \
  int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) { \
    LOCK(0, opens);                                              \
    LOCK(1, opens);                                              \
    LOCK(2, opens);                                              \
    LOCK(3, opens);                                              \
    return Solved();                                             \
  }

static inline uint64_t Load(const uint8_t* bytes, size_t size) {
  uint64_t value = 0;
  memcpy(&value, bytes, size);
  return value;
}

#endif  // ORIGO_BENCH_PUZZLES_PUZZLE_H_
