#include "runtime/sanitizer/asan/quarantine.h"

#include <utility>

#include "runtime/sanitizer/process.h"

namespace origo::asan {

bool Quarantine::Grow(Queue& queue) {
  if (free_pages_ == nullptr) {
    constexpr size_t kEntries = 64 * kPageEntries;
    auto* pages = static_cast<Entry*>(TryMapPrivate(kEntries * sizeof(Entry)));
    if (pages == nullptr) return false;
    for (Entry* page = pages; page < pages + kEntries; page += kPageEntries) {
      *page = reinterpret_cast<Entry>(std::exchange(free_pages_, page));
    }
  }
  Entry* page =
      std::exchange(free_pages_, reinterpret_cast<Entry*>(*free_pages_));
  if (queue.end == nullptr) {
    queue.begin = page;
  } else {
    *queue.end = reinterpret_cast<Entry>(page);
  }
  queue.end = page;
  return true;
}

void Quarantine::Shrink(Queue& queue) {
  Entry* page = queue.begin - IndexInPage(queue.begin);
  queue.begin = reinterpret_cast<Entry*>(*queue.begin);
  *page = reinterpret_cast<Entry>(std::exchange(free_pages_, page));
}

}  // namespace origo::asan
