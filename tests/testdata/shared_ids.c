// Two children make the same origins in opposite orders, and print their IDs.
// The second then uses a value with an origin that only the first has made.
//
//   shared_ids FIRST_PLUGIN SECOND_PLUGIN

#include <dlfcn.h>
#include <sanitizer/msan_interface.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#define APART __attribute__((noinline))

enum { kMakers = 5 };

static char** plugins;

APART static unsigned from_heap(void) { return __msan_get_origin(malloc(4)); }

APART static unsigned from_stack(void) {
  int local;
  return __msan_get_origin(&local);
}

APART static unsigned from_copy(void) {
  int* block = malloc(4);
  volatile int copy = *block;
  return __msan_get_origin(&copy);
}

APART static unsigned from_plugin(int index) {
  void* library = dlopen(plugins[index], RTLD_NOW);
  return __msan_get_origin(
      ((int* (*)(void))dlsym(library, "plugin_allocate"))());
}

APART static unsigned from_first_plugin(void) { return from_plugin(0); }
APART static unsigned from_second_plugin(void) { return from_plugin(1); }

APART static unsigned only_in_first_child(void) {
  int private_local;
  volatile int copy = *(volatile int*)&private_local;
  return __msan_get_origin(&copy);
}

static unsigned (*const makers[kMakers])(void) = {
    from_heap, from_stack, from_copy, from_first_plugin, from_second_plugin};

APART static void child(int second, unsigned* mailbox) {
  unsigned ids[kMakers];
  for (volatile int i = 0; i < kMakers; ++i) {
    const int index = second ? kMakers - 1 - i : i;
    ids[index] = makers[index]();
  }
  for (int i = 0; i < kMakers; ++i) printf("%u ", ids[i]);
  printf("\n");
  fflush(stdout);
  if (!second) {
    *mailbox = only_in_first_child();
    return;
  }
  int value = 0;
  __msan_poison(&value, sizeof(value));
  __msan_set_origin(&value, sizeof(value), *mailbox);
  __msan_check_mem_is_initialized(&value, sizeof(value));
}

int main(int argc, char** argv) {
  plugins = argv + 1;
  unsigned* mailbox =
      mmap(NULL, 4, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  for (volatile int second = 0; second < argc - 1; ++second) {
    if (fork() == 0) {
      child(second, mailbox);
      _exit(0);
    }
    wait(NULL);
  }
}
