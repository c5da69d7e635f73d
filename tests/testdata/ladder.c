// A deep bug behind six steps. With -DSHALLOW, many mutations die
// first. Every execution can be logged, to the file that LOG names.

#include <fcntl.h>
#include <pthread.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define APART __attribute__((noinline))

static volatile int sink;
static int* volatile null;
static int log_file = -1;

// A worker that was forked late would inherit what the others have found.
static void wait_for_other_workers(void) { usleep(200000); }

int LLVMFuzzerInitialize(int* argc, char*** argv) {
  if (getenv("LOG")) {
    log_file = open(getenv("LOG"), O_CREAT | O_WRONLY | O_APPEND, 0600);
    pthread_atfork(NULL, NULL, wait_for_other_workers);
  }
  return 0;
}

// One line: the process, the size, and a hash of the bytes.
__attribute__((no_sanitize("coverage"))) static void log_input(
    const uint8_t* data, size_t size) {
  unsigned hash = 0;
  for (size_t i = 0; i < size; ++i) hash = hash * 31 + data[i];
  char line[64];
  sink =
      write(log_file, line,
            snprintf(line, sizeof(line), "%d %zu %u\n", getpid(), size, hash));
}

APART static void shallow_bug(void) { *null = 1; }
APART static void deep_bug(void) { *null = 2; }

#define STEP(index, byte)                                 \
  if (size <= (index) || data[index] != (byte)) return 0; \
  sink = index

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (log_file >= 0) log_input(data, size);
#ifdef SHALLOW
  if (size > 0 && data[size - 1] >= 0xc0) shallow_bug();
#endif
  STEP(0, 'l');
  STEP(1, 'a');
  STEP(2, 'd');
  STEP(3, 'd');
  STEP(4, 'e');
  STEP(5, 'r');
#ifndef CORRECT
  deep_bug();
#endif
  return 0;
}
