// Built several times, with different names for its inner function.

#include <stdlib.h>

#ifndef INNER
#define INNER inner
#endif

static volatile int sink;

__attribute__((noinline)) static int* INNER(void) { return malloc(4); }

int* plugin_allocate(void) { return INNER(); }

void plugin_run(void (*callback)(void)) {
  int* block = INNER();
  if (*block == 42) sink = 1;
  callback();
  free(block);
}
