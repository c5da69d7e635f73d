// Copies between differently aligned buffers, whose source holds bytes from two
// allocations side by side. Exits with the number of bytes that blame the wrong
// one.

#include <sanitizer/msan_interface.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
  int wrong = 0;
  for (size_t from = 0; from < 8; ++from) {
    for (size_t to = 0; to < 8; ++to) {
      for (size_t guilty = 8; guilty < 40; ++guilty) {
        char* innocent = malloc(64);
        char* culprit = malloc(1);
        char* source = malloc(64);
        char* target = calloc(64, 1);
        memcpy(source, innocent, 64);
        memset(source, 0, 64);  // Clean, but the origins stay.
        memcpy(source + guilty, culprit, 1);
        memcpy(target + to, source + from, 48);
        wrong += !__msan_origin_is_descendant_or_same(
            __msan_get_origin(target + to + guilty - from),
            __msan_get_origin(culprit));
      }
    }
  }
  return wrong > 255 ? 255 : wrong;
}
