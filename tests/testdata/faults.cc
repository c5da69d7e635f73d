// One fault of each kind, chosen by the first byte.

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <stdexcept>
#include <vector>

#define APART __attribute__((noinline))

volatile int sink;
volatile int two = 2;
char* volatile escaped;
char table[2];

APART char* Make() { return escaped = static_cast<char*>(malloc(2)); }
APART void Release() { free(escaped); }
APART void Overflow() { sink = Make()[two]; }

APART void UseAfterFree() {
  Make();
  Release();
  sink = *escaped;
}

APART void OverflowLocal() {
  char buffer[2] = {};
  escaped = buffer;
  sink = escaped[two];
}

APART void OverflowGlobal() { sink = table[two]; }

APART void Leak() {
  escaped = static_cast<char*>(malloc(7));
  escaped = nullptr;
}

APART void Wrap() { sink = INT32_MAX - 1 + two; }
APART void Throw() { throw std::runtime_error("nobody catches this"); }

APART void Busy() {
  for (int i = 0; i < 20; ++i) sink = i;
}

APART void Spin() {
  while (two == 2) Busy();
}

APART void Sleep() { sink = sleep(1000); }

APART void AllocateAtOnce() { escaped = static_cast<char*>(malloc(3UL << 30)); }

APART void AllocateBitByBit() {
  while (two == 2)
    memset(escaped = static_cast<char*>(malloc(1 << 16)), 1, 1 << 16);
}

APART int Recurse(int depth) {
  return two == 2 ? Recurse(depth + 1) * sink : 0;
}

APART void Exit() { exit(3); }

APART void InVector() {
  int values[4];
  escaped = reinterpret_cast<char*>(values);
  const std::vector<int> copy(values, values + 4);
  if (copy == std::vector<int>(4)) sink = 1;
}

#ifdef LEAK_AT_START
extern "C" int LLVMFuzzerInitialize(int*, char***) {
  escaped = static_cast<char*>(malloc(9));
  escaped = nullptr;
  return 0;
}
#endif

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size != 1) return 0;
  switch (data[0]) {
    case 'o':
      Overflow();
      break;
    case 'f':
      UseAfterFree();
      break;
    case 's':
      OverflowLocal();
      break;
    case 'g':
      OverflowGlobal();
      break;
    case 'l':
      Leak();
      break;
    case 'w':
      Wrap();
      break;
    case 'e':
      Throw();
      break;
    case 't':
      Spin();
      break;
    case 'z':
      Sleep();
      break;
    case 'm':
      AllocateAtOnce();
      break;
    case 'r':
      AllocateBitByBit();
      break;
    case 'R':
      sink = Recurse(0);
      break;
    case 'x':
      Exit();
      break;
    case 'X':
      _exit(0);
    case 'W':
      const_cast<uint8_t*>(data)[0] = 0;
      break;
    case 'v':
      InVector();
      break;
    default:
      break;
  }
  return 0;
}
