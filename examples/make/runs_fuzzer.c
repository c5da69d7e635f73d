#include <stdlib.h>

#include "runs.h"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  uint8_t* row = unpack(data, size);
  checksum(row);
  free(row);
  return 0;
}
