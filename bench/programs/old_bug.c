// A small parser with an old bug near its start, and a deep one behind it.
// -DREAD: nearly every input reads an uninitialised value. -DFATAL: about one
// mutation in ten crashes.

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static volatile int sink;
static int* volatile null;

__attribute__((noinline)) static void OldBug(const uint8_t* data, size_t size) {
  int* volatile header = malloc(sizeof(int));
#if defined(READ)
  if (*header == 42) sink = 1;
#elif defined(FATAL)
  if (data[size / 2] >= 0xe0) *null = 1;
#endif
  free(header);
}

// A read, so that it costs no worker its life.
__attribute__((noinline)) static void DeepBug(void) {
  int* volatile trailer = malloc(sizeof(int));
  if (*trailer == 43) sink = 2;
  free(trailer);
}

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size == 0) return 0;
  OldBug(data, size);
  for (size_t at = 0; at < size && data[at] != 0 && data[at] < size - at;
       at += data[at] + 1) {
    char* volatile field = malloc(data[at]);
    memcpy(field, data + at + 1, data[at]);
    if (data[at] == 11 && memcmp(field, "deep secret", 11) == 0) DeepBug();
    free(field);
  }
  return 0;
}
