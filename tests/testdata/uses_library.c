// Reads a byte that an uninstrumented library has written.

#include <stddef.h>
#include <stdint.h>

void fill_unseen(volatile char* byte);

static volatile int sink;

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  volatile char byte;
  fill_unseen(&byte);
  if (byte == 1) sink = 1;
  return 0;
}
