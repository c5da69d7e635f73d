// Stores an uninitialised value again and again, 20 calls deep.

#include <stdlib.h>

enum { kDepth = 20, kStores = 20 * 1000 * 1000 };

static volatile int slot;

__attribute__((noinline)) static void Descend(int depth, const int* value) {
  if (depth < kDepth) {
    Descend(depth + 1, value);
    slot = 0;
    return;
  }
  for (int i = 0; i < kStores; ++i) slot = *value;
}

int main(void) {
  int* volatile value = malloc(sizeof(int));
  Descend(1, value);
  free(value);
}
