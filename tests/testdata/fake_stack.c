// Leaves more frames by longjmp than AddressSanitizer's fake stack holds. It
// must take those back, and no frame that is still in use.

#include <assert.h>
#include <sanitizer/asan_interface.h>
#include <setjmp.h>
#include <stddef.h>

static jmp_buf target;
static char* volatile left;

#define JUMPER(name, bytes)                                              \
  __attribute__((noinline)) static void name(void) {                     \
    char local[bytes];                                                   \
    left = local;                                                        \
    assert(__asan_addr_is_in_fake_stack(__asan_get_current_fake_stack(), \
                                        local, NULL, NULL) != NULL);     \
    longjmp(target, 1);                                                  \
  }

JUMPER(from_small_frame, 8)
JUMPER(from_large_frame, 40000)

// Its frame is made higher on the real stack than the one that was left.
__attribute__((noinline)) static void check_left(void) {
  char local[1];
  assert(!__asan_address_is_poisoned(local));
  assert(__asan_address_is_poisoned(left));
}

__attribute__((noinline)) static void descend(void (*jumper)(void)) {
  jumper();
  left = NULL;
}

int main(void) {
  char live[8];
  for (volatile int round = 0; round < 40000; ++round) {
    if (setjmp(target) == 0) {
      descend(round % 100 == 0 ? from_large_frame : from_small_frame);
    }
    check_left();
    assert(__asan_region_is_poisoned(live, sizeof(live)) == NULL);
  }
}
