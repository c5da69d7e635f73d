// A harness with one more feature for each macro. Every variant aborts on the
// input that only its feature can lead to.

#include <pthread.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static volatile int sink;

// Gives libFuzzer no operands to learn from.
static uint64_t digest(const uint8_t* data, size_t size) {
  uint64_t hash = 5381;
  for (size_t i = 0; i < size; ++i) hash = hash * 1099511628211 + data[i];
  return hash;
}

static int is_word(const uint8_t* data, size_t size, const char* word) {
  const size_t length = strlen(word);
  for (size_t i = 0; i + length <= size; ++i) {
    if (digest(data + i, length) == digest((const uint8_t*)word, length))
      return 1;
  }
  return 0;
}

#if defined(MUTATOR) || defined(CROSS_OVER)
static size_t put_secret(uint8_t* out, size_t room) {
  if (room < 12) return 0;
  memcpy(out, "secret-words", 12);
  return 12;
}
#endif

#ifdef MUTATOR
size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t room);

size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t room,
                               unsigned seed) {
  if (getenv("BUGGY_MUTATOR") != NULL) {
    int* volatile block = malloc(sizeof(int));
    if (*block == 42) sink = 1;
    free(block);
  }
  return seed % 64 ? LLVMFuzzerMutate(data, size, room)
                   : put_secret(data, room);
}
#endif

#ifdef CROSS_OVER
size_t LLVMFuzzerCustomCrossOver(const uint8_t* first, size_t first_size,
                                 const uint8_t* second, size_t second_size,
                                 uint8_t* out, size_t room, unsigned seed) {
  return put_secret(out, room);
}
#endif

#ifdef THREAD
static int requests[2], answers[2];

static void* answer(void* unused) {
  for (char byte; read(requests[0], &byte, 1) == 1;)
    sink = write(answers[1], &byte, 1);
  return NULL;
}
#endif

static const char* word = "secret-words";

int LLVMFuzzerInitialize(int* argc, char*** argv) {
  for (int i = 1; i < *argc; ++i) {
    if (strncmp((*argv)[i], "--word=", 7) == 0) word = (*argv)[i] + 7;
  }
  if (getenv("DIE_AT_START") != NULL) {
    fputs(getenv("DIE_AT_START"), stderr);
    exit(7);
  }
#ifdef THREAD
  pthread_t thread;
  sink = pipe(requests) + pipe(answers);
  pthread_create(&thread, NULL, answer, NULL);
#endif
  return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
#ifdef THREAD
  char byte = 0;
  sink = write(requests[1], &byte, 1) + read(answers[0], &byte, 1);
#endif
  if (is_word(data, size, word)) abort();
  if (size > 0 && data[0] == 'R') return -1;
  if (size > 1 && data[1] == 'A') sink = 1;
  return 0;
}
