#include "fuzzers/fuzz.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  FuzzedDataProvider input(data, size);
  origo::Fuzz(input);
  return 0;
}
