#include "runs.h"

#include <stdlib.h>

// The bug: runs that end early leave the rest of the row as it was allocated.
uint8_t* unpack(const uint8_t* runs, size_t size) {
  uint8_t* row = malloc(kRowLength);
  size_t length = 0;
  for (size_t i = 0; i + 1 < size; i += 2) {
    for (int count = runs[i] - '0'; count > 0 && length < kRowLength; --count) {
      row[length++] = runs[i + 1];
    }
  }
  return row;
}

unsigned checksum(const uint8_t* row) {
  unsigned sum = 0;
  for (size_t i = 0; i < kRowLength && row[i] != 0; ++i)
    sum = sum * 31 + row[i];
  return sum;
}
