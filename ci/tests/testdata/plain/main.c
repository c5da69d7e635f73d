#include <stdlib.h>
#include <string.h>

int main(int argc, char** argv) {
  const int is_instrumented = __has_feature(memory_sanitizer);
  return is_instrumented && argc == 2 && strcmp(argv[1], getenv("WORD")) == 0
             ? 0
             : 1;
}
