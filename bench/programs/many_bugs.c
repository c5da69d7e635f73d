// A thousand bugs, each a finding of its own. "!" and a number picks one.

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

static volatile int sink;

// clang-format off
#define TEN(each, n) \
  each(n##0) each(n##1) each(n##2) each(n##3) \
  each(n##4) each(n##5) each(n##6) each(n##7) \
  each(n##8) each(n##9)
#define HUNDRED(each, n) \
  TEN(each, n##0) TEN(each, n##1) TEN(each, n##2) TEN(each, n##3) \
  TEN(each, n##4) TEN(each, n##5) TEN(each, n##6) TEN(each, n##7) \
  TEN(each, n##8) TEN(each, n##9)
#define THOUSAND(each) \
  HUNDRED(each, 0) HUNDRED(each, 1) HUNDRED(each, 2) HUNDRED(each, 3) \
  HUNDRED(each, 4) HUNDRED(each, 5) HUNDRED(each, 6) HUNDRED(each, 7) \
  HUNDRED(each, 8) HUNDRED(each, 9)
// clang-format on

#define DEFINE(n)                                 \
  static void Bug##n(const volatile int* value) { \
    if (*value == 1) sink = 1;                    \
  }
#define LIST(n) Bug##n,

THOUSAND(DEFINE)

static void (*const kBugs[])(const volatile int*) = {THOUSAND(LIST)};

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  volatile int* values = malloc(2 * sizeof(int));
  values[1] = values[0];
  if (size >= 3 && data[0] == '!')
    kBugs[(data[1] << 8 | data[2]) % 1000](values + 1);
  for (size_t i = 0; i < size; ++i) {
    if (data[i] < '5') sink = 2;
  }
  free((void*)values);
  return 0;
}
