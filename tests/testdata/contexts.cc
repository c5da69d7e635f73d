// Reads uninitialised memory from awkward calling contexts, again and again, so
// that a stale or wrong cache entry would show in a report.
//
//   contexts SCENARIO [LIBRARY...]

#include <dlfcn.h>
#include <pthread.h>
#include <sanitizer/msan_interface.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>

#include <atomic>
#include <vector>

#define APART __attribute__((noinline))

using Callback = void (*)();
extern "C" void call_directly(Callback callback);
extern "C" void catch_jump_then_call(Callback jumper, Callback callback);
extern "C" void jump_out();

volatile int sink;
volatile size_t eight = 8;
thread_local bool quiet;
char** libraries;

APART void Store(volatile int* to, int* from) { *to = *from; }

// An allocation, a copy, a store and a use.
APART void Bug() {
  int* block = static_cast<int*>(malloc(8));
  int copy[2];
  memcpy(copy, block, eight);
  volatile int stored;
  Store(&stored, copy);
  if (!quiet && stored == 42) sink = 1;
  free(block);
}

APART void Left() { Bug(); }
APART void Right() { Bug(); }

APART void Both() {
  Left();
  Right();
  Left();
}

APART void Odd(int depth, unsigned path);

APART void Even(int depth, unsigned path) {
  quiet = depth % 1500 > 1;
  if (depth > 0) (path % 3 ? Odd : Even)(depth - 1, path * 7 / 2 + 1);
  quiet = depth % 1500 > 1;
  Bug();
}

APART void Odd(int depth, unsigned path) {
  if (depth > 0) Even(depth - 1, path * 5 / 3 + 2);
  quiet = depth % 1500 > 1;
  Bug();
}

// Deeper than the ring of the calling context.
void Recursion() {
  for (unsigned path = 0; path < 3; ++path) Even(4700, path);
}

void* Thread(void*) {
  Both();
  return nullptr;
}

void Threads() {
  for (int i = 0; i < 2; ++i) {
    pthread_t thread;
    pthread_create(&thread, nullptr, Thread, nullptr);
    pthread_join(thread, nullptr);
    Both();
  }
}

std::atomic<bool> busy{true};

void* Churn(void*) {
  quiet = true;
  while (busy) Both();
  return nullptr;
}

void Fork() {
  pthread_t threads[2];
  for (pthread_t& thread : threads) {
    pthread_create(&thread, nullptr, Churn, nullptr);
  }
  for (int i = 0; i < 20; ++i) {
    if (fork() == 0) {
      quiet = i < 19;
      Both();
      _exit(0);
    }
    wait(nullptr);
  }
  busy = false;
  for (pthread_t thread : threads) pthread_join(thread, nullptr);
}

struct Cleanup {
  APART ~Cleanup() { Bug(); }
};

APART void Throw(int depth) {
  if (depth == 0) throw 1;
  Throw(depth - 1);
}

APART void ThrowPastCleanup(int depth) {
  const Cleanup cleanup;
  Throw(depth);
}

void Exceptions() {
  for (int depth = 0; depth < 3; ++depth) {
    try {
      ThrowPastCleanup(depth);
    } catch (int) {
      Left();
    }
    Right();
  }
}

jmp_buf target;

APART void Jump(int depth) {
  if (depth == 0) longjmp(target, 1);
  Jump(depth - 1);
  sink = 0;
}

void Longjmp() {
  for (volatile int depth = 0; depth < 3; depth = depth + 1) {
    if (setjmp(target) == 0) Jump(depth);
    Both();
  }
}

void Signals() {
  signal(SIGUSR1, [](int) { Left(); });
  for (int i = 0; i < 2; ++i) {
    Left();
    raise(SIGUSR1);
  }
}

void Qsort() {
  for (int round = 0; round < 2; ++round) {
    int numbers[] = {3, 1, 2};
    qsort(numbers, 3, sizeof(int), [](const void* left, const void* right) {
      Left();
      return *static_cast<const int*>(left) - *static_cast<const int*>(right);
    });
  }
}

void Uninstrumented() {
  for (int round = 0; round < 2; ++round) {
    call_directly(Left);
    call_directly(Bug);
    catch_jump_then_call([] { jump_out(); }, Bug);
    Both();
  }
}

// The libraries are copies of one another, and come to lie at one address.
void Dlopen() {
  for (char** path = libraries; *path != nullptr; ++path) {
    void* library = dlopen(*path, RTLD_NOW);
    for (int round = 0; round < 2; ++round) {
      reinterpret_cast<void (*)(Callback)>(dlsym(library, "plugin_run"))(Left);
    }
    dlclose(library);
  }
}

ucontext_t outer, inner;
char fiber_stack[1 << 18];
const void* outer_bottom;
size_t outer_size;

void Fiber() {
  while (true) {
    __msan_finish_switch_fiber(&outer_bottom, &outer_size);
    Left();
    __msan_start_switch_fiber(outer_bottom, outer_size);
    swapcontext(&inner, &outer);
  }
}

void Fibers() {
  getcontext(&inner);
  inner.uc_stack = {fiber_stack, 0, sizeof(fiber_stack)};
  makecontext(&inner, Fiber, 0);
  for (int round = 0; round < 3; ++round) {
    __msan_start_switch_fiber(fiber_stack, sizeof(fiber_stack));
    swapcontext(&outer, &inner);
    __msan_finish_switch_fiber(nullptr, nullptr);
    Both();
  }
}

struct Member {
  APART ~Member() { sink = 0; }
  int value = 1;
};

APART void Use(const int* value) {
  if (*value == 42) sink = 1;
}

void Origins() {
  for (int round = 0; round < 2; ++round) {
    alignas(Member) char storage[sizeof(Member)];
    Member* member = new (storage) Member;
    member->~Member();
    Use(&member->value);
    int* grown = static_cast<int*>(realloc(malloc(16), 4096));
    Use(grown);
    Use(grown + 100);
    free(grown);
    Use(grown);
    int local[4];
    Use(local + round);
    const std::vector<int> copied(local, local + 4);
    Use(copied.data());
  }
}

int main(int, char** argv) {
  libraries = argv + 2;
  const struct {
    const char* name;
    Callback run;
  } scenarios[] = {{"recursion", Recursion}, {"threads", Threads},
                   {"fork", Fork},           {"exceptions", Exceptions},
                   {"longjmp", Longjmp},     {"signals", Signals},
                   {"qsort", Qsort},         {"uninstrumented", Uninstrumented},
                   {"dlopen", Dlopen},       {"fibers", Fibers},
                   {"origins", Origins}};
  for (const auto& scenario : scenarios) {
    if (strcmp(scenario.name, argv[1]) == 0) scenario.run();
  }
}
