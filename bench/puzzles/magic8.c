// Each lock is an 8-byte constant.

#include "bench/puzzles/puzzle.h"

static inline int Opens(const uint8_t* bytes, int index) {
  return Load(bytes, 8) == 0x9e3779b97f4a7c15U * (index + 1);
}

PUZZLE(Opens)
