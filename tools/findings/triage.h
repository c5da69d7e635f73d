// Stands between the workers and the Judge. It drops what is known at once, and
// has the rest replayed on a thread of its own while the workers go on.

#ifndef ORIGO_TOOLS_FINDINGS_TRIAGE_H_
#define ORIGO_TOOLS_FINDINGS_TRIAGE_H_

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <exception>
#include <map>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "tools/findings/judge.h"

namespace origo {

class Triage {
 public:
  Triage(const Target& target, Symbolizer& symbolizer);

  // Waits if too many incidents are waiting already.
  void Submit(const Incident& incident, const std::string& sanitizer);
  void LookForStartLeaks();
  // If the input of a record that once replayed shows just that again, at the
  // same lines, the record stands without another replay.
  void Expect(const Record& record);

  // The records that have been decided since the last call. Throws what the
  // Judge threw.
  std::vector<Record> Take();

  // Waits a moment at most. False while incidents are waiting.
  bool AwaitIdle();

 private:
  struct Case {
    bool start_leaks = false;
    std::string input;
    std::vector<Sighting> seen;  // Empty if the worker's word is no good.
    std::vector<std::string> keys;
  };

  struct Tally {
    uint64_t sightings = 0;
    bool settled = false;  // Another replay could add nothing.
    bool waiting = false;
  };

  void Enqueue(std::unique_lock<std::mutex>& lock, Case next);
  bool TakeExpected(const Case& next);
  bool IsSettled(const Case& next);
  void Settle(const Case& decided, const std::vector<Record>& records);
  void Work(const std::stop_token& stop);

  const Target& target_;
  Symbolizer& symbolizer_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<Case> cases_;  // The first may be with the Judge.
  std::map<std::string, Tally> tallies_;
  std::map<std::string, Record> expected_;
  std::vector<Record> records_;
  std::exception_ptr failure_;
  std::jthread thread_;
};

}  // namespace origo

#endif  // ORIGO_TOOLS_FINDINGS_TRIAGE_H_
