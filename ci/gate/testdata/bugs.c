// The first byte of an input chooses a bug. Macros take bugs out or change
// them.

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static volatile int sink;
static void* volatile kept;
static int executions;

static int* make(void) {
  int* volatile fields = malloc(2 * sizeof(int));
#ifdef FIXED
  memset(fields, 0, 2 * sizeof(int));
#endif
  return fields;
}

#ifdef MOVED
#define use use_elsewhere
#endif

static void use(const int* fields, uint8_t tag) {
  if (tag == 'a' && fields[0] == 7) sink = 1;
#ifdef TWIN
  if (tag == 'b' && fields[1] > 9) sink += 2;
#endif
}

static void use_later(const int* fields) {
  if (executions > 1 && fields[0] == 5) sink = 3;
}

static void faults(const uint8_t* data, size_t size) {
#ifndef FIXED
  if (data[0] == 'c' && size > 3) abort();
  if (data[0] == 'h') {
    for (;;) sink = 4;
  }
  if (data[0] == 'l') kept = malloc(24);
  kept = NULL;
  if (data[0] == 'u') sink = INT32_MAX - 'u' + 1 + data[0];
#endif
}

int LLVMFuzzerInitialize(int* argc, char*** argv) {
  if (getenv("DIE_AT_START") != NULL) _exit(3);
  if (getenv("LEAK_AT_START") != NULL) kept = malloc(40);
  kept = NULL;
  return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size == 0) return 0;
  ++executions;
  int* fields = make();
  use(fields, data[0]);
  if (data[0] == 's') use_later(fields);
  free(fields);
  if (getenv("NO_FAULTS") == NULL) faults(data, size);
  return 0;
}
