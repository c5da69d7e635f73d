// Each lock is a 4-byte constant.

#include "bench/puzzles/puzzle.h"

static inline int Opens(const uint8_t* bytes, int index) {
  return (uint32_t)Load(bytes, 4) == 0x9e3779b9U * (index + 1);
}

PUZZLE(Opens)
