#include "tools/findings/judge.h"

#include <algorithm>
#include <utility>

#include "tools/base/log.h"
#include "tools/findings/identity.h"

namespace origo {
namespace {

// A start of its own is how a user runs an input, so it is the better witness.
// Only a flood of findings is worth the speed of a fork.
constexpr size_t kOwnStarts = 8;
// Zero, and a byte that makes large, negative and odd numbers and wild
// pointers.
constexpr uint8_t kFirstFill = 0x00;
constexpr uint8_t kSecondFill = 0xa5;

bool Shows(std::span<const Sighting> execution, const Sighting& sighting) {
  return std::ranges::any_of(execution, [&](const Sighting& other) {
    return IsSameFault(other, sighting);
  });
}

bool IsAtUseOfEarlierRead(std::span<const Sighting> execution, size_t index) {
  const Stack& use = execution[index].use;
  return !use.empty() &&
         std::ranges::any_of(execution.first(index), [&](const Sighting& read) {
           return read.IsRead() && !read.use.empty() &&
                  read.use[0].function == use[0].function &&
                  read.use[0].line == use[0].line;
         });
}

bool HasFollowers(std::span<const Sighting> execution) {
  for (size_t i = 0; i < execution.size(); ++i) {
    if (RoleOf(execution, i) == Role::kFollower) return true;
  }
  return false;
}

Record* FindRecord(std::vector<Record>& records, const Sighting& sighting) {
  const auto found = std::ranges::find_if(records, [&](const Record& record) {
    return IsSameFault(record.sighting, sighting);
  });
  return found == records.end() ? nullptr : &*found;
}

// Lists what followed a read, and is no finding, under that read.
void ListFollowers(std::span<const Sighting> execution,
                   std::vector<Record>& records) {
  for (size_t i = 0; i < execution.size(); ++i) {
    const Sighting& sighting = execution[i];
    const Role role = RoleOf(execution, i);
    if (role == Role::kIndependent) continue;
    if (role == Role::kFollower && FindRecord(records, sighting) != nullptr)
      continue;
    const auto read =
        std::ranges::find_if(execution, [&](const Sighting& other) {
          return other.IsRead() &&
                 (role == Role::kFollower || other.root == sighting.root);
        });
    Record* record = FindRecord(records, *read);
    if (record == nullptr) continue;
    std::vector<Follower>& followers = record->followers;
    const Follower follower{
        role == Role::kFollower ? "consequence" : "same-origin", sighting.kind,
        sighting.use.empty() ? "" : sighting.use[0].function,
        PlaceOf(sighting.use)};
    const auto place = std::ranges::lower_bound(followers, follower);
    if (place == followers.end() || *place != follower) {
      followers.insert(place, follower);
    }
  }
}

}  // namespace

Role RoleOf(std::span<const Sighting> execution, size_t index) {
  Role role = Role::kIndependent;
  for (const Sighting& earlier : execution.first(index)) {
    if (!earlier.IsRead()) continue;
    if (execution[index].IsRead() && execution[index].root == earlier.root &&
        earlier.root != 0) {
      return Role::kSameOrigin;
    }
    role = Role::kFollower;
  }
  return role;
}

Judge::Judge(const Target& target, Symbolizer& symbolizer,
             const std::stop_token& stop)
    : plain_(target, symbolizer, {kOwnStarts, {}, stop}),
      first_fill_(target, symbolizer,
                  {kOwnStarts, {.fill = true, .fill_byte = kFirstFill}, stop}),
      second_fill_(
          target, symbolizer,
          {kOwnStarts, {.fill = true, .fill_byte = kSecondFill}, stop}),
      start_leaks_(target, symbolizer,
                   {kOwnStarts, {.start_leaks = true}, stop}) {}

// The faults after a read that show whatever uninitialised memory holds.
std::vector<Sighting> Judge::RealFollowers(const std::string& input) {
  const auto replay = [&](Replayer& filled) {
    return filled.Run(&input).value_or(std::vector<Sighting>{});
  };
  const std::vector<Sighting> first = replay(first_fill_);
  std::vector<Sighting> real;
  for (size_t i = 0; i < first.size(); ++i) {
    if (RoleOf(first, i) == Role::kFollower &&
        !IsAtUseOfEarlierRead(first, i)) {
      real.push_back(first[i]);
    }
  }
  if (real.empty()) return real;
  const std::vector<Sighting> second = replay(second_fill_);
  std::erase_if(real,
                [&](const Sighting& fault) { return !Shows(second, fault); });
  return real;
}

std::vector<Record> Judge::Decide(const std::string& input,
                                  const std::vector<Sighting>& seen) {
  const std::optional<std::vector<Sighting>> outcome = plain_.Run(&input);
  const std::vector<Sighting> replayed =
      outcome.value_or(std::vector<Sighting>{});
  std::vector<Record> records;
  for (size_t i = 0; i < replayed.size(); ++i) {
    if (RoleOf(replayed, i) != Role::kIndependent) continue;
    records.push_back({replayed[i], input, /*replayed=*/true, {}});
  }
  if (HasFollowers(replayed) || HasFollowers(seen)) {
    for (Sighting& real : RealFollowers(input)) {
      records.push_back({std::move(real), input, /*replayed=*/true, {}});
    }
  }
  for (size_t i = 0; i < seen.size(); ++i) {
    if (RoleOf(seen, i) != Role::kIndependent) continue;
    if (std::ranges::any_of(replayed, [&](const Sighting& each) {
          return MayBeSameFault(each, seen[i]);
        }))
      continue;
    if (!seen[i].IsOverLimit()) {
      records.push_back({seen[i], input, /*replayed=*/false, {}});
    } else if (outcome) {
      Log(Severity::kWarning, "{} did not replay, and does not count",
          seen[i].Title());
    }
  }
  ListFollowers(replayed, records);
  ListFollowers(seen, records);
  return records;
}

std::vector<Record> Judge::StartLeaks() {
  std::vector<Record> records;
  for (Sighting& leak :
       start_leaks_.Run(nullptr).value_or(std::vector<Sighting>{})) {
    leak.report += "NOTE: this leaks before the first input, with any input.\n";
    records.push_back({std::move(leak), "", /*replayed=*/true, {}});
  }
  return records;
}

}  // namespace origo
