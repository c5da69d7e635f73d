// Each lock is a word, compared by memcmp or strncmp.

#include "bench/puzzles/puzzle.h"

static inline int Opens(const uint8_t* bytes, int index) {
  static const char* const kWords[] = {"quixotic", "Zeppelin", "jackdaws",
                                       "VORTEXES"};
  return index % 2
             ? memcmp(bytes, kWords[index], kLockBytes) == 0
             : strncmp((const char*)bytes, kWords[index], kLockBytes) == 0;
}

PUZZLE(Opens)
