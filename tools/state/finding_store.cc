#include "tools/state/finding_store.h"

#include <algorithm>
#include <iterator>
#include <tuple>

#include "tools/base/error.h"
#include "tools/base/log.h"
#include "tools/base/text.h"
#include "tools/state/record_json.h"

namespace origo {
namespace {

constexpr size_t kRecordDigits = 16;

auto Rank(const StoredRecord& record) {
  return std::tuple(!record.replayed, record.input.size());
}

auto FindSite(auto& sites, const Record& record) {
  return std::ranges::find(
      sites, record.sighting.Site(),
      [](const Record& other) { return other.sighting.Site(); });
}

StoredRecord Load(const fs::path& path) {
  const Json json = ParseJson(ReadTextFile(path));
  StoredRecord record{RecordFromJson(json),
                      json.at("target").get<std::string>(),
                      fs::path(path).replace_extension(".input"),
                      fs::path(path).replace_extension(".txt")};
  record.input = ReadFile(record.input_path);
  record.sighting.report = ReadFile(record.report_path);
  return record;
}

}  // namespace

bool Finding::Add(const StoredRecord& record) {
  const auto site = FindSite(sites, record);
  bool adds = true;
  if (site == sites.end()) {
    sites.push_back(record);
  } else {
    std::vector<Follower> followers;
    std::ranges::set_union(site->followers, record.followers,
                           std::back_inserter(followers));
    const bool better = Rank(record) < Rank(*site);
    adds = better || followers.size() > site->followers.size();
    if (better) *site = record;
    site->followers = followers;
  }
  std::ranges::sort(sites, {}, [](const StoredRecord& each) {
    return std::pair(Rank(each), each.sighting.Site());
  });
  return adds;
}

std::string CompleteId(const std::string& prefix,
                       const std::set<std::string>& ids,
                       const fs::path& folder) {
  const auto matches = [&](auto id) {
    return id != ids.end() && id->starts_with(prefix);
  };
  const auto first = ids.lower_bound(prefix);
  if (prefix.empty() || !matches(first)) {
    throw Error("{} holds no finding {}. `origo findings` lists them",
                folder.string(), prefix);
  }
  if (const auto second = std::next(first); matches(second)) {
    throw Error("both {} and {} start with {}. Give more of the ID", *first,
                *second, prefix);
  }
  return *first;
}

FindingStore::FindingStore(const State& state, const std::string& target,
                           const std::string& prefix)
    : folder_(state.FolderOf(target) / "findings") {
  for (const fs::path& finding : ListFolder(folder_)) {
    if (!finding.filename().native().starts_with(prefix)) continue;
    for (const fs::path& path : ListFolder(finding)) {
      if (path.extension() != ".json") continue;
      try {
        const StoredRecord record = Load(path);
        findings_[record.sighting.id].Add(record);
      } catch (const std::exception& error) {
        Log(Severity::kWarning, "skipping the damaged record {}: {}",
            path.string(), error.what());
      }
    }
  }
}

StoredRecord FindingStore::Write(const Record& record,
                                 const fs::path& target) const {
  Json json = ToJson(record);
  json["target"] = target.string();
  const std::string text = JsonText(json);
  // The report adds only addresses, which would make each run's files new.
  const std::string stem = folder_ / record.sighting.id /
                           Sha1(text + record.input).substr(0, kRecordDigits);
  // The JSON comes last: without it, the other two are not looked at.
  WriteFile(stem + ".input", record.input);
  WriteFile(stem + ".txt", record.sighting.report);
  WriteFile(stem + ".json", text);
  return {record, target, stem + ".input", stem + ".txt"};
}

StoredRecord FindingStore::Add(const Record& record, const fs::path& target) {
  Finding& finding = findings_[record.sighting.id];
  if (Finding(finding).Add({record, target, {}, {}}))
    finding.Add(Write(record, target));
  return *FindSite(finding.sites, record);
}

}  // namespace origo
