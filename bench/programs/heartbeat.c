// Puts the number of its process in the file "heartbeat" at every execution.

#include <fcntl.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

static volatile int* heartbeat;

int LLVMFuzzerInitialize(int* argc, char*** argv) {
  heartbeat = mmap(NULL, sizeof(int), PROT_WRITE, MAP_SHARED,
                   open("heartbeat", O_RDWR), 0);
  return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  void* volatile block = malloc(size);
  free(block);
  *heartbeat = getpid();
  return 0;
}
