#include <stdio.h>

int main(void) {
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
  puts("instrumented");
#else
  puts("plain");
#endif
  return 0;
}
