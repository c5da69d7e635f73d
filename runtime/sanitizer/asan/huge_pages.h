// The quarantine makes a worker's heap hundreds of megabytes large, and visits
// each page in turn. So a size class that has grown goes on in huge pages.

#ifndef ORIGO_RUNTIME_SANITIZER_ASAN_HUGE_PAGES_H_
#define ORIGO_RUNTIME_SANITIZER_ASAN_HUGE_PAGES_H_

#include <cstddef>

namespace origo::asan {

// Call before AddressSanitizer allocates a block, while there is one thread.
// Large blocks stay in small pages: a program may never touch most of them.
void ChoosePagesFor(size_t block_bytes);

}  // namespace origo::asan

#endif  // ORIGO_RUNTIME_SANITIZER_ASAN_HUGE_PAGES_H_
