// A library that no sanitizer has seen.

#include <setjmp.h>

typedef void (*callback)(void);

static jmp_buf target;
static volatile int calls;

__attribute__((noinline)) void call_directly(callback function) {
  function();
  ++calls;
}

void jump_out(void) { longjmp(target, 1); }

void catch_jump_then_call(callback jumper, callback function) {
  if (setjmp(target) == 0) jumper();
  call_directly(function);
  ++calls;
}

void fill_unseen(volatile char* byte) { *byte = 1; }
