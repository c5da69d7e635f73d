#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The target does not start unless it was built and run as the rules promise.
int LLVMFuzzerInitialize(int* argc, char*** argv) {
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
  FILE* file = fopen(getenv("GENERATED"), "r");
  if (file != NULL && fgetc(file) == 'p') return fclose(file);
#endif
  abort();
}

__attribute__((noinline)) static void enter_maze(void) {
  volatile int* cell = malloc(sizeof *cell);
  if (*cell == 7) puts("seven");
  free((void*)cell);
}

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size >= 8 && memcmp(data, "minotaur", 8) == 0) enter_maze();
  return 0;
}
