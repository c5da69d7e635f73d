#include "tools/findings/triage.h"

#include <algorithm>
#include <chrono>
#include <utility>

namespace origo {
namespace {

constexpr size_t kMaxWaiting = 256;
// Each of these needs a replay, so a long queue would only delay the end.
constexpr size_t kMaxWaitingUntrusted = 8;
constexpr std::chrono::milliseconds kMoment{25};

std::string KeyOf(const Sighting& sighting, Role role = Role::kIndependent) {
  return (role == Role::kSameOrigin ? "listed " : "") + sighting.id + " " +
         sighting.Site();
}

}  // namespace

Triage::Triage(const Target& target, Symbolizer& symbolizer)
    : symbolizer_(symbolizer),
      judge_(target, symbolizer),
      thread_([this] { Work(); }) {}

Triage::~Triage() {
  judge_.Cancel();
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  changed_.notify_all();
  thread_.join();
}

void Triage::Submit(const Incident& incident, const std::string& sanitizer) {
  Case next{.input = incident.input, .seen = {}, .keys = {}};
  if (incident.trusted)
    next.seen = SightingsOf(incident, sanitizer, symbolizer_);
  std::unique_lock lock(mutex_);
  if (TakeExpected(next)) return;
  bool wanted = !incident.trusted;
  for (size_t i = 0; i < next.seen.size(); ++i) {
    const Role role = RoleOf(next.seen, i);
    next.keys.push_back(KeyOf(next.seen[i], role));
    // A fault that was once a consequence counts afresh when it stands alone.
    Tally& tally = tallies_[next.keys.back()];
    Tally& counted =
        role == Role::kFollower ? tallies_["after " + next.keys.back()] : tally;
    // Replaying a timeout takes long, so only one of a kind waits at a time.
    if (tally.settled || (counted.waiting && next.seen[i].IsOverLimit()))
      continue;
    if (IsWorthJudging(++counted.sightings)) wanted = counted.waiting = true;
  }
  if (!wanted) return;
  if (incident.trusted) {
    const std::vector<std::string> no_modules;
    next.seen = SightingsOf(incident, sanitizer, symbolizer_, &no_modules);
  }
  Enqueue(lock, std::move(next));
}

void Triage::Expect(const Record& record) {
  const std::lock_guard lock(mutex_);
  if (record.replayed) expected_[KeyOf(record.sighting)] = record;
}

bool Triage::TakeExpected(const Case& next) {
  if (next.seen.size() != 1) return false;
  const auto known = expected_.find(KeyOf(next.seen.front()));
  if (known == expected_.end() || known->second.input != next.input)
    return false;
  tallies_[known->first].settled = true;
  records_.push_back(std::move(expected_.extract(known).mapped()));
  return true;
}

void Triage::LookForStartLeaks() {
  std::unique_lock lock(mutex_);
  Enqueue(lock, {.start_leaks = true, .input = "", .seen = {}, .keys = {}});
}

void Triage::Enqueue(std::unique_lock<std::mutex>& lock, Case next) {
  const size_t limit = next.seen.empty() ? kMaxWaitingUntrusted : kMaxWaiting;
  changed_.wait(lock, [&] { return cases_.size() < limit; });
  cases_.push_back(std::move(next));
  changed_.notify_all();
}

std::vector<Record> Triage::Take() {
  const std::lock_guard lock(mutex_);
  if (records_.empty() && failure_) std::rethrow_exception(failure_);
  return std::exchange(records_, {});
}

bool Triage::AwaitIdle() {
  std::unique_lock lock(mutex_);
  return changed_.wait_for(lock, kMoment, [&] { return cases_.empty(); });
}

bool Triage::IsSettled(const Case& next) {
  return !next.keys.empty() &&
         std::ranges::all_of(next.keys, [&](const std::string& key) {
           return tallies_[key].settled;
         });
}

void Triage::Settle(const Case& decided, const std::vector<Record>& records) {
  for (const Record& record : records) {
    tallies_[KeyOf(record.sighting)].settled |= record.replayed;
  }
  for (size_t i = 0; i < decided.keys.size(); ++i) {
    const Sighting& seen = decided.seen[i];
    Tally& tally = tallies_[decided.keys[i]];
    tally.waiting = tallies_["after " + decided.keys[i]].waiting = false;
    tally.settled |= RoleOf(decided.seen, i) == Role::kSameOrigin ||
                     (seen.IsOverLimit() &&
                      std::ranges::any_of(records, [&](const Record& record) {
                        return record.sighting.kind == seen.kind;
                      }));
  }
}

void Triage::Work() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [&] { return closing_ || !cases_.empty(); });
    if (closing_) return;
    const Case& next = cases_.front();
    if (!IsSettled(next) && !failure_) {
      std::vector<Record> records;
      std::exception_ptr failure;
      lock.unlock();
      try {
        records = next.start_leaks ? judge_.StartLeaks()
                                   : judge_.Decide(next.input, next.seen);
      } catch (...) {
        failure = std::current_exception();
      }
      lock.lock();
      failure_ = failure;
      Settle(next, records);
      std::ranges::move(records, std::back_inserter(records_));
    }
    cases_.pop_front();
    changed_.notify_all();
  }
}

}  // namespace origo
