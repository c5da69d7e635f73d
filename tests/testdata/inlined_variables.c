// Overflows of stack variables whose functions are inlined, once or twice, when
// the code is optimised. The first byte chooses one.

#include <stddef.h>
#include <stdint.h>

static volatile int sink;
static volatile int two = 2;
static char* volatile escaped;

static void overflow(void) { sink = escaped[two]; }

static void inner(void) {
  char buffer[2] = {0};
  escaped = buffer;
  overflow();
}

static void outer(int deeper) {
  char buffer[2] = {0};
  escaped = buffer;
  if (deeper) inner();
  overflow();
}

#ifdef TWO_FILES
#line 1 "harness.c"
#endif
int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size == 1) outer(data[0] == 'i');
  return 0;
}
