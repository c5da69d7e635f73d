// Turns over AddressSanitizer's quarantine many times, and checks each block
// against what the sanitizer says of it. Then the input's first byte picks a
// bug. Run it with quarantine_size_mb=4.

#include <assert.h>
#include <malloc.h>
#include <pthread.h>
#include <sanitizer/allocator_interface.h>
#include <sanitizer/asan_interface.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { kQuarantineBytes = 4 << 20, kWatched = 64, kRounds = 60000 };

static unsigned seed = 1;
static char* volatile escaped;

static size_t random_size(void) {
  const int bits = rand_r(&seed) % 300 == 0 ? 18 : 1 + rand_r(&seed) % 10;
  return 1 + rand_r(&seed) % (1 << bits);
}

static void check_in_use(char* block, size_t size) {
  assert(malloc_usable_size(block) == size);
  assert(__asan_region_is_poisoned(block, size + 1) == block + size);
  assert(__asan_address_is_poisoned(block - 1));
  void* caller = NULL;
  int thread = -1;
  assert(__asan_get_alloc_stack(block, &caller, 1, &thread) == 1);
  assert(thread == 0);
}

// Whatever was freed less than half the quarantine ago is still in it.
static void churn(void) {
  struct {
    char* block;
    size_t freed_at;
  } watched[kWatched] = {0};
  size_t clock = 0;
  for (int round = 0; round < kRounds; ++round) {
    const size_t size = random_size();
    char* block = round % 97 == 0  ? memalign(64, size)
                  : round % 5 == 0 ? calloc(size, 1)
                                   : malloc(size);
    check_in_use(block, size);
    assert(block[0] == (round % 97 != 0 && round % 5 == 0 ? 0 : (char)0xbe));
    memset(block, 1, size);
    free(block);
    clock += size + sizeof(void*);
    assert(__asan_address_is_poisoned(block + size - 1));
    const int slot = rand_r(&seed) % kWatched;
    if (clock - watched[slot].freed_at < kQuarantineBytes / 2 &&
        watched[slot].block != NULL) {
      void* caller = NULL;
      int thread = -1;
      assert(__asan_get_free_stack(watched[slot].block, &caller, 1, &thread));
    } else {
      watched[slot].block = block;
      watched[slot].freed_at = clock;
    }
  }
}

static void* free_some(void* unused) {
  free(escaped = malloc(9));
  return unused;
}

#define BUG __attribute__((noinline)) static void

BUG overflows(void) { (escaped = malloc(13))[13] = 1; }
BUG copies_too_much(void) {
  memcpy(escaped = malloc(13), "fourteen bytes", seed ? 14 : 1);
}
BUG leaks(void) { escaped = malloc(7), escaped = NULL; }

BUG frees_twice(void) {
  free(escaped = malloc(13));
  free(escaped);
}

BUG uses_after_free(void) {
  free(escaped = malloc(13));
  escaped[12] = 1;
}

BUG uses_after_a_thread_ran(void) {
  char* volatile stale = malloc(13);
  free(stale);
  pthread_t thread;
  pthread_create(&thread, NULL, free_some, NULL);
  pthread_join(thread, NULL);
  for (int i = 0; i < 5000; ++i) escaped = malloc(13);
  stale[0] = 1;
}

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const size_t before = __sanitizer_get_current_allocated_bytes();
  churn();
  assert(__sanitizer_get_current_allocated_bytes() == before);
  if (size == 0) return 0;
  if (data[0] == 'o') overflows();
  if (data[0] == 'c') copies_too_much();
  if (data[0] == 'l') leaks();
  if (data[0] == 'd') frees_twice();
  if (data[0] == 'u') uses_after_free();
  if (data[0] == 't') uses_after_a_thread_ran();
  if (data[0] == 'a') __sanitizer_purge_allocator();
  return 0;
}
