// Deals a list of inputs out to jobs until each input has run once.

#ifndef ORIGO_TOOLS_CAMPAIGN_BATCHES_H_
#define ORIGO_TOOLS_CAMPAIGN_BATCHES_H_

#include <cstdint>
#include <deque>
#include <map>
#include <span>

#include "tools/inputs/corpus.h"
#include "tools/target/memory_file.h"
#include "tools/target/session.h"

namespace origo {

class Batches {
 public:
  // Inputs are cut to `max_length`. If `alone`, each is a batch of its own.
  Batches(std::span<const Input> inputs, size_t workers, uint64_t max_length,
          bool alone = false);

  bool HasWaiting() const { return !waiting_.empty(); }
  bool Done() const { return waiting_.empty() && running_.empty(); }
  bool Runs(uint32_t job) const { return running_.contains(job); }

  // The next batch, which then belongs to `job`.
  InputLog Take(uint32_t job, size_t max_inputs);

  struct Outcome {
    uint64_t completed = 0;
    // An input that damages every segment that it runs on.
    const Input* given_up = nullptr;
    const Input* first = nullptr;  // Of those that were completed.
  };

  // Puts back what the job did not finish. Throws an Error if an input is
  // killed whenever it runs.
  Outcome End(const JobEnd& end);

 private:
  struct Batch {
    std::span<const Input> inputs;
    int failures = 0;  // Of its first input.
  };

  uint64_t max_length_;
  size_t batch_size_;
  std::deque<Batch> waiting_;
  std::map<uint32_t, Batch> running_;
};

}  // namespace origo

#endif  // ORIGO_TOOLS_CAMPAIGN_BATCHES_H_
