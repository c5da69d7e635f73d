// One origin chain among markup, a second bug, and a function that never runs.

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#define APART __attribute__((noinline))

static volatile int sink;
static int* volatile null;

APART static int* create(void) {
  return malloc(sizeof(int));  // </script><script>hacked = 1</script><!--
}

APART void copy(int* to, const int* from) {
  *to = *from;  // <img src=x onerror="hacked = 1"> {{data}}
}

APART static void inspect(const int* number) {
  if (*number == 1) sink = 1;
}

APART static void crash(void) { *null = 1; }

APART static void never_called(void) {
  sink = 2;  // The line that never runs.
}

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size > 1 << 30) never_called();
  if (size > 0 && data[0] == '!') crash();
  int* number = create();
  int copied = 0;
  if (size > 0 && data[0] == '<') copy(&copied, number);
  inspect(&copied);
  free(number);
  return 0;
}
