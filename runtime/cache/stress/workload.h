// Numbered keys of every kind, for processes and threads to race with, and a
// record in the segment of the IDs that they were given.

#ifndef ORIGO_RUNTIME_CACHE_STRESS_WORKLOAD_H_
#define ORIGO_RUNTIME_CACHE_STRESS_WORKLOAD_H_

#include <atomic>
#include <cstdint>
#include <span>

#include "runtime/cache/tables.h"

namespace origo {

class Workload {
 public:
  Workload(uint64_t limit_bytes, uint32_t keys);

  // Puts a key's stack, variable and edge. False if that fails, or gives other
  // IDs than anyone was given before.
  bool Put(uint32_t key);

  // False if the key's published IDs do not lead back to it.
  bool Check(uint32_t key) const;

  // Puts the next key that nobody has taken, puts a recent one again and checks
  // an older one, until the keys run out. False at the first failure.
  bool Race(uint64_t seed);

  bool Published(uint32_t key) const { return records_[key].edge != 0; }
  uint32_t taken() const { return taken_; }
  Tables& tables() { return tables_; }

 private:
  struct Record {
    std::atomic<uint32_t> stack;
    std::atomic<uint32_t> variable;
    std::atomic<uint32_t> edge;  // Written last.
  };

  Tables tables_;
  std::atomic<uint32_t>& taken_;
  std::span<Record> records_;
};

}  // namespace origo

#endif  // ORIGO_RUNTIME_CACHE_STRESS_WORKLOAD_H_
