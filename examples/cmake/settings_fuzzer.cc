#include <cstddef>
#include <cstdint>

#include "settings.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  EnabledNames(std::string(data, data + size));
  return 0;
}
