#ifndef ORIGO_FUZZERS_FUZZ_H_
#define ORIGO_FUZZERS_FUZZ_H_

#include <fuzzer/FuzzedDataProvider.h>

#include <cstdio>
#include <cstdlib>
#include <source_location>

namespace origo {

// Each fuzzer defines this.
void Fuzz(FuzzedDataProvider& input);

// Ends the process, for libFuzzer to report, unless `holds`.
inline void Check(
    bool holds, std::source_location where = std::source_location::current()) {
  if (holds) return;
  std::fprintf(stderr, "%s:%u: check failed\n", where.file_name(),
               where.line());
  std::abort();
}

}  // namespace origo

#endif  // ORIGO_FUZZERS_FUZZ_H_
