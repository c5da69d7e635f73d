#include <limits.h>
#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  volatile int sum = INT_MAX;
  if (size == 1 && data[0] == '+') sum += data[0];
  return 0;
}
