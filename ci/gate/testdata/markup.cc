// Markup in a function's name, in a file's name and in a report.

#include <cstdint>
#include <cstdio>
#include <cstdlib>

volatile int sink;

struct img {};

template <typename T>
struct Page {
  __attribute__((noinline)) void operator[](const int* value) {
#line 40 "src/<b>é & [x](y) `{0}`.cc"
    if (*value == 1) sink = 1;
  }
};

__attribute__((noinline)) void Copy(int* to, const int* from) { *to = *from; }

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size > 1) {
    std::fwrite(data, 1, size, stderr);
    std::abort();
  }
  int* volatile created = static_cast<int*>(std::malloc(sizeof(int)));
  int copy = 0;
  Copy(&copy, created);
  Page<img>()[&copy];
  std::free(created);
  return 0;
}
