// A correct recursive parser whose rule for each byte depends on all bytes
// before it, so that nearly every input makes new stacks.

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

enum { kMaxDepth = 64 };

typedef void (*Rule)(const uint8_t* data, size_t size, uint32_t state);

static void Parse(const uint8_t* data, size_t size, uint32_t state);

#define RULE(name)                                                     \
  static void name(const uint8_t* data, size_t size, uint32_t state) { \
    void* volatile node = malloc(8);                                   \
    Parse(data + 1, size - 1, state);                                  \
    free(node);                                                        \
  }

RULE(List)
RULE(Map)
RULE(Pair)
RULE(Call)
RULE(Block)
RULE(Quote)
RULE(Sum)
RULE(Product)

__attribute__((noinline)) static void Parse(const uint8_t* data, size_t size,
                                            uint32_t state) {
  static const Rule kRules[] = {List,  Map,   Pair, Call,
                                Block, Quote, Sum,  Product};
  if (size == 0) return;
  state = (state + data[0]) * 2654435761U;
  kRules[state >> 29](data, size, state);
}

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  Parse(data, size < kMaxDepth ? size : kMaxDepth, 0);
  return 0;
}
