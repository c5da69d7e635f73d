// The heap profiler as a tool of the calling context. It takes its reports of
// deadly signals from UndefinedBehaviorSanitizer's runtime.

#include "runtime/heap_profile/call_site.h"

#include <pthread.h>

#include <algorithm>

#include "runtime/heap_profile/heap.h"
#include "runtime/sanitizer/observer.h"
#include "runtime/sanitizer/report_hooks.h"

ORIGO_THREAD_LOCAL std::array<origo::FrameRecord, origo::kContextEntries>
    __origo_last_calls{};

namespace origo {

constinit const std::string_view kSanitizerName = "undefined";
const size_t kContextWindow = kMaxContextWindow;

StackBounds CurrentStackBounds() {
  static ORIGO_THREAD_LOCAL StackBounds bounds;
  if (bounds.top != 0) return bounds;
  const Uncounted own_allocations;
  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
    void* bottom = nullptr;
    size_t size = 0;
    pthread_attr_getstack(&attributes, &bottom, &size);
    pthread_attr_destroy(&attributes);
    bounds.bottom = reinterpret_cast<uintptr_t>(bottom);
    bounds.top = bounds.bottom + size;
  }
  return bounds;
}

size_t ReferenceUnwind(const Site& site, std::span<uintptr_t> addresses) {
  const Callers callers = Unwind(site.frame);
  addresses[0] = site.pc;
  const uintptr_t* first = callers.addresses.data();
  return std::remove_copy(first, first + callers.size, &addresses[1], site.pc) -
         addresses.data();
}

StackTrace Resolve(const StackTrace& stack) { return stack; }

void PrepareSanitizerForWorker() {}

}  // namespace origo
