// Each bit of an input chooses the next function of a recursion that allocates,
// so nearly every input makes new stacks. With -DBUG, a long input that starts
// with "!" reads an uninitialised value that was copied twice.

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#define APART __attribute__((noinline))

static volatile int sink;

APART static void descend(const uint8_t* data, size_t bits);

#define STEP(name)                                           \
  APART static void name(const uint8_t* data, size_t bits) { \
    void* volatile block = malloc(8);                        \
    descend(data, bits);                                     \
    free(block);                                             \
  }

STEP(zero)
STEP(one)
STEP(two)
STEP(three)
STEP(four)
STEP(five)
STEP(six)
STEP(seven)

APART static void descend(const uint8_t* data, size_t bits) {
  static void (*const steps[])(const uint8_t*, size_t) = {
      zero, one, two, three, four, five, six, seven};
  if (bits > 0)
    steps[data[bits / 8 - (bits % 8 == 0)] >> bits % 6 & 7](data, bits - 1);
}

#ifdef BUG
APART static int* create(void) { return malloc(sizeof(int)); }
APART static void copy_first(volatile int* to, int* from) { *to = *from; }
APART static void copy_second(volatile int* to, volatile int* from) {
  *to = *from;
}

APART static void late_bug(void) {
  int* block = create();
  volatile int first, second;
  copy_first(&first, block);
  copy_second(&second, &first);
  if (second == 42) sink = 1;
  free(block);
}
#endif

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  descend(data, (size < 32 ? size : 32) * 8);
#ifdef BUG
  if (size > 32 && data[0] == '!') late_bug();
#endif
  return 0;
}

#ifdef WITH_MAIN
int main(void) {
  uint8_t data[32] = {0};
  for (int round = 0; round < 2000; ++round) {
    for (size_t i = 1; i < sizeof(data); ++i) data[i] = rand();
    LLVMFuzzerTestOneInput(data, sizeof(data));
  }
  late_bug();
}
#endif
