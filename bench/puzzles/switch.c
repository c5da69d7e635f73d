// Each lock is one case of a switch.

#include "bench/puzzles/puzzle.h"

__attribute__((noinline)) static int Opens(const uint8_t* bytes, int index) {
  switch ((uint32_t)Load(bytes, 4)) {
    case 0x1b873593:
      return index == 0;
    case 0x27d4eb2f:
      return index == 1;
    case 0x5bd1e995:
      return index == 2;
    case 0x7feb352d:
      return index == 3;
    default:
      return 0;
  }
}

PUZZLE(Opens)
