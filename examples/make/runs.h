// Rows of pixels, stored as pairs of a digit that counts and a value: "3a5b".

#ifndef RUNS_H_
#define RUNS_H_

#include <stddef.h>
#include <stdint.h>

enum { kRowLength = 8 };

// The caller frees the row.
uint8_t* unpack(const uint8_t* runs, size_t size);

unsigned checksum(const uint8_t* row);

#endif  // RUNS_H_
