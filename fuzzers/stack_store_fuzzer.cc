// The stack store under any order of storing, packing, loading and writers that
// die: every trace loads back, and every byte is accounted for.

#include <cstdint>

#include "fuzzers/fuzz.h"
#include "fuzzers/fuzzed_traces.h"
#include "runtime/depot/stack_packer.h"
#include "runtime/depot/test_store.h"

namespace origo {

void Fuzz(FuzzedDataProvider& input) {
  TestStore test(1);
  const StackBlocks& blocks = test.store.blocks();
  FuzzedTraces traces(input);
  test.Add({});
  for (int step = 0; step < 200 && input.remaining_bytes() > 0; ++step) {
    switch (input.ConsumeIntegralInRange(0, 3)) {
      case 0:
        Check(test.Add(traces.Next()).has_value());
        break;
      case 1: {
        const uint64_t before = test.store.bytes();
        const uint64_t freed =
            PackCompletedBlocks(test.store, ConsumeCodec(input));
        Check(freed == before - test.store.bytes());
        break;
      }
      case 2:
        Check(test.Loads(
            input.ConsumeIntegralInRange<size_t>(0, test.added.size() - 1)));
        break;
      default: {
        const auto size = input.ConsumeIntegral<uint8_t>();
        test.Abandon(size, input.ConsumeIntegral<uint8_t>());
      }
    }
    Check(test.store.bytes() == blocks.budget.held());
  }
  Check(test.CountLost() == 0);
}

}  // namespace origo
