// An input that starts with "W" writes over the shared segment, in a way that
// its second byte chooses.

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void scribble(uint8_t how) {
  FILE* maps = fopen("/proc/self/maps", "r");
  for (char line[512]; fgets(line, sizeof(line), maps) != NULL;) {
    if (strstr(line, "origo-segment") == NULL) continue;
    uint8_t* start = (uint8_t*)strtoul(line, NULL, 16);
    srand(how);
    for (size_t i = how % 2 ? 4096 : 0; i < (4 << 20); ++i)
      start[i] = how % 3 ? rand() : 0;
  }
  fclose(maps);
}

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size == 2 && data[0] == 'W') scribble(data[1]);
  if (size == 3 && memcmp(data, "bug", 3) == 0) abort();
  void* volatile block = malloc(size);
  free(block);
  return 0;
}
