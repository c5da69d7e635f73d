// Each execution takes a fifth of a second. An input with a '!' aborts.

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  usleep(200000);
  if (memchr(data, '!', size) != NULL) abort();
  return 0;
}
