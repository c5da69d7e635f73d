// The program whose history bench/history.py tells. Macros add its bugs.

#include <stdint.h>
#include <stdlib.h>

static volatile int sink;
static int* volatile nowhere;

static int* make_fields(void) {
  int* volatile fields = malloc(2 * sizeof(int));
#ifndef FIRST
  fields[0] = 0;
#endif
#ifndef TWIN
  fields[1] = 0;
#endif
  return fields;
}

static void read_fields(const int* fields, uint8_t tag) {
  if (tag == 'a' && fields[0] == 7) sink = 1;
  if (tag == 'b' && fields[1] > 9) sink += 2;
}

static void finish(uint8_t tag) {
#ifdef BEHIND
  if (tag == 'a') *nowhere = 1;
#endif
  sink = tag;
}

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size == 0) return 0;
  int* fields = make_fields();
  read_fields(fields, data[0]);
  finish(data[0]);
  free(fields);
  return 0;
}
