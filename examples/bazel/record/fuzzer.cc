#include <cstddef>
#include <cstdint>
#include <string>

#include "record.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  is_adult(std::string(data, data + size).c_str());
  return 0;
}
