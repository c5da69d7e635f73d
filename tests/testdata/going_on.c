// What follows an uninitialised read, chosen by the first byte.

#include <fcntl.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define APART __attribute__((noinline))

static volatile int sink;
static int* volatile null;

// The block held other bytes before, which differ from input to input.
APART static uint8_t* make_length(const uint8_t* data, size_t size) {
  uint8_t* volatile earlier = malloc(16);
  memset(earlier, data[size - 1], 16);
  free(earlier);
  return malloc(16);
}

APART static uint8_t* make_other(void) { return malloc(300); }

APART static void first_read(const uint8_t* value) {
  if (*value == 77) sink = 1;
}

APART static void second_read(const uint8_t* value) {
  if (*value == 78) sink = 2;
}

APART static void steered_loop(const uint8_t* length, const uint8_t* other) {
  for (size_t i = 0; i < *length; ++i) {
    second_read(other + i);
    if (i == 200) *null = 1;
  }
}

APART static void unrelated_crash(void) { *null = 2; }

// Only in the first process to come here.
APART static int is_first(void) {
  return open("marker", O_CREAT | O_EXCL | O_WRONLY, 0600) >= 0;
}

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size == 0) return 0;
  uint8_t* length = make_length(data, size);
  uint8_t* other = make_other();
#ifdef ONLY_STEERED
  steered_loop(length, other);
#elif defined(CRASH_BEHIND_READ)
  first_read(length);
  if (size >= 4 && memcmp(data, "deep", 4) == 0) unrelated_crash();
#else
  if (data[0] == 's' || data[0] == 'o') first_read(length);
  if (data[0] == 's') second_read(length);
  if (data[0] == 'o') second_read(other);
  if (data[0] == 'c' && is_first()) unrelated_crash();
  if (data[0] == 't' && is_first()) {
    while (sink != 3) usleep(1000);
  }
#endif
  free(length);
  free(other);
  return 0;
}
