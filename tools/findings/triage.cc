#include "tools/findings/triage.h"

#include <algorithm>
#include <chrono>
#include <optional>
#include <utility>

#include "tools/findings/identity.h"
#include "tools/findings/report_text.h"

namespace origo {
namespace {

constexpr size_t kMaxWaiting = 256;
// Each of these needs a replay, so a long queue would only delay the end.
constexpr size_t kMaxWaitingUntrusted = 8;
constexpr std::chrono::milliseconds kMoment{25};
// A Judge may keep processes, so one with nothing to do is let go.
constexpr std::chrono::seconds kMaxIdleTime{1};

std::string KeyOf(const Sighting& sighting, Role role = Role::kIndependent) {
  return (role == Role::kSameOrigin ? "listed " : "") + sighting.id + " " +
         sighting.Site();
}

}  // namespace

Triage::Triage(const Target& target, Symbolizer& symbolizer)
    : target_(target),
      symbolizer_(symbolizer),
      thread_([this](const std::stop_token& stop) { Work(stop); }) {}

void Triage::Submit(const Incident& incident, const std::string& sanitizer) {
  Case next{.input = incident.input, .seen = {}, .keys = {}};
  if (incident.trusted) {
    for (const RawSighting& raw : incident.sightings)
      next.seen.push_back(Identify(raw, sanitizer, symbolizer_));
  }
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
    next.seen = ReportedSightings(incident, sanitizer, {}, symbolizer_);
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

void Triage::Work(const std::stop_token& stop) {
  std::optional<Judge> judge;
  std::unique_lock lock(mutex_);
  while (!stop.stop_requested()) {
    if (!changed_.wait_for(lock, stop, kMaxIdleTime,
                           [&] { return !cases_.empty(); })) {
      judge.reset();
      continue;
    }
    const Case& next = cases_.front();
    if (!IsSettled(next) && !failure_) {
      std::vector<Record> records;
      std::exception_ptr failure;
      lock.unlock();
      try {
        if (!judge) judge.emplace(target_, symbolizer_, stop);
        records = next.start_leaks ? judge->StartLeaks()
                                   : judge->Decide(next.input, next.seen);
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
