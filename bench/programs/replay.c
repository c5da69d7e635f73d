// A plain main for a fuzz target, as C or as C++: replay ROUNDS FILE...

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef __cplusplus
extern "C" {
#endif
int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size);
#ifdef __cplusplus
}
#endif

int main(int argc, char** argv) {
  static uint8_t data[1 << 20];
  const long rounds = strtol(argv[1], NULL, 10);
  for (int i = 2; i < argc; ++i) {
    FILE* file = fopen(argv[i], "rb");
    if (file == NULL) return 1;
    const size_t size = fread(data, 1, sizeof(data), file);
    fclose(file);
    for (long round = 0; round < rounds; ++round) {
      LLVMFuzzerTestOneInput(data, size);
    }
  }
  return 0;
}
