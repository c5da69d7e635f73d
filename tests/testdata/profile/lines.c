// Lines whose counts follow from the input. A comment names each for the test.

#include <stddef.h>
#include <stdint.h>

static volatile int sink;

static inline void leaf(int value) {
  if (value == 'x') {
    sink = 1;  // taken
  }
  if (value == '?') {
    sink = 2;  // never
  }
}

__attribute__((noinline)) void walk(const uint8_t* data, size_t size) {
  for (size_t i = 0; i < size; ++i) {  // loop
    leaf(data[i]);                     // call
  }
  for (int i = 0; i < 8; ++i) {
    sink = i;  // unrolled
  }
}

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  walk(data, size);  // entry
  leaf('x');
  return 0;
}
