// Checks blocks of every size class, fresh and reused, against what the
// sanitizer's own allocator says of them.

#include <assert.h>
#include <malloc.h>
#include <sanitizer/allocator_interface.h>
#include <sanitizer/msan_interface.h>
#include <stdlib.h>
#include <string.h>

static long live;

#ifdef DEFINES_HOOKS
void __sanitizer_malloc_hook(const volatile void* block, size_t size) {
  ++live;
}
void __sanitizer_free_hook(const volatile void* block) { --live; }
#endif

static void on_malloc(const volatile void* block, size_t size) { ++live; }
static void on_free(const volatile void* block) { --live; }

int main(void) {
  const size_t before = __sanitizer_get_current_allocated_bytes();
  live = 0;
#ifndef DEFINES_HOOKS
  __sanitizer_install_malloc_and_free_hooks(on_malloc, on_free);
#endif
  for (size_t size = 1; size < 300000; size += 1 + size / 9) {
    for (int round = 0; round < 2; ++round) {
      char* blocks[20];
      for (int i = 0; i < 20; ++i) {
        char* block = blocks[i] = i % 2 ? calloc(size, 1) : malloc(size);
        assert(malloc_usable_size(block) == size);
        assert(__msan_test_shadow(block + size - 1, 1) == (i % 2 ? -1 : 0));
        assert(i % 2 == 0 || block[size - 1] == 0);
        memset(block, i + 1, size);
      }
      assert(live == 20);
      for (int i = 0; i < 20; ++i) {
        char* grown = realloc(blocks[i], 2 * size);
        assert(grown[0] == i + 1 && grown[size - 1] == i + 1);
        assert(__msan_test_shadow(grown, 2 * size) == (intptr_t)size);
        free(grown);
        assert(!__sanitizer_get_ownership(grown));
      }
    }
  }
  assert(__sanitizer_get_current_allocated_bytes() == before);
  assert(live == 0);
}
