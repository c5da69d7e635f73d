// Each lock is one row of a table, which a single comparison searches.

#include "bench/puzzles/puzzle.h"

enum { kRows = 8 };

static volatile uint32_t table[kRows] = {0x1b873593, 0x27d4eb2f, 0x5bd1e995,
                                         0x7feb352d, 0x85ebca6b, 0xc2b2ae35,
                                         0xcc9e2d51, 0xe6546b64};

__attribute__((noinline)) static int Find(uint32_t key) {
#pragma nounroll
  for (int row = 0; row < kRows; ++row) {
    if (table[row] == key) return row;
  }
  return -1;
}

static inline int Opens(const uint8_t* bytes, int index) {
  return Find((uint32_t)Load(bytes, 4)) == 2 * index + 1;
}

PUZZLE(Opens)
