// A program with a main of its own, which forks.

#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static void touch(volatile char* bytes, int accesses) {
  for (int i = 0; i < accesses; ++i) bytes[i] = 1;
}

static void in_parent(void) {
  char* first = malloc(100);
  touch(first, 50);
  for (int i = 0; i < 3; ++i) touch(malloc(7), 1);
  free(first);
}

static void in_child(void) { touch(malloc(5 << 20), 2); }

int main(void) {
  volatile char local[40];
  touch(local, 40);
  in_parent();
  if (fork() == 0) {
    in_child();
    return 0;
  }
  wait(NULL);
  return 3;
}
