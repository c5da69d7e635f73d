#include "ci/gate/comparison.h"

#include <fmt/core.h>

#include <algorithm>

#include "tools/findings/identity.h"

namespace origo {
namespace {

bool HasSameOrigin(const Sighting& left, const Sighting& right) {
  return left.kind == right.kind && left.variable == right.variable &&
         !left.origin.empty() && !right.origin.empty() &&
         left.origin[0].function == right.origin[0].function;
}

bool HasUnreplayedInput(const Baseline& baseline, const std::string& id) {
  const auto entry = baseline.entries.find(id);
  return entry != baseline.entries.end() &&
         std::ranges::any_of(entry->second.inputs, [](const auto& input) {
           return !input.second.replays;
         });
}

}  // namespace

std::set<std::string> InputsOf(const Baseline& baseline) {
  std::set<std::string> inputs;
  for (const auto& [id, entry] : baseline.entries) {
    for (const auto& [bytes, input] : entry.inputs) inputs.insert(bytes);
  }
  return inputs;
}

void Accept(Baseline& baseline, const Record& record, const Sight& sight) {
  const auto [place, added] = baseline.entries.try_emplace(record.sighting.id);
  BaselineEntry& entry = place->second;
  if (added) {
    entry.sighting = Essence(record.sighting);
    entry.limit = sight.LimitFor(record.sighting);
  }
  entry.inputs[record.input].replays = record.replayed;
}

Comparison::Comparison(const Baseline& baseline, const Sight& sight,
                       const Replays& replays, const Findings& found)
    : baseline_(baseline), sight_(sight), replays_(replays), found_(found) {
  kept_.sanitizer = sight.sanitizer;
  for (const auto& [id, entry] : baseline.entries) Examine(entry);
}

void Comparison::Examine(const BaselineEntry& entry) {
  const Sighting& old = entry.sighting;
  const bool blind = sight_.BlindTo(old, entry.limit).has_value();
  BaselineEntry kept{old, entry.limit, {}};
  std::vector<std::string> other_uses;
  for (const auto& [bytes, input] : entry.inputs) {
    bool shows = false;
    for (const Record& record : replays_.at(bytes)) {
      const Sighting& now = record.sighting;
      if (IsSameFault(old, now)) {
        shows = true;
        known_.emplace(now.id, now.Site());
      } else if (HasSameOrigin(old, now)) {
        other_uses.push_back(now.id);
      }
    }
    if (shows) shown_.insert(old.id);
    if (shows || blind || !input.replays) kept.inputs[bytes] = input;
  }
  if (!kept.inputs.empty()) kept_.entries[old.id] = kept;
  if (shown_.contains(old.id)) return;
  for (const std::string& id : other_uses) {
    if (baseline_.entries.contains(id)) continue;
    moved_from_[id] = old.id;
    moved_to_[old.id] = id;
  }
}

// No replay gives the line of a report that does not replay, so its ID must do.
bool Comparison::IsKnown(const Record& record) const {
  const Sighting& sighting = record.sighting;
  return known_.contains({sighting.id, sighting.Site()}) ||
         (!record.replayed && HasUnreplayedInput(baseline_, sighting.id));
}

GatedFinding Comparison::Shown(const std::string& id,
                               const Finding& finding) const {
  GatedFinding gated;
  for (const Standing standing : {Standing::kNew, Standing::kKnown}) {
    for (const StoredRecord& site : finding.sites) {
      if (IsKnown(site) == (standing == Standing::kKnown))
        gated.sites.push_back({standing, site, ""});
    }
  }
  if (!gated.sites.front().record.replayed) {
    gated.note = "It did not replay in a fresh process.";
  } else if (const auto old = moved_from_.find(id); old != moved_from_.end()) {
    gated.note = fmt::format(
        "This is probably the known finding {}, moved: its input now gives the "
        "same origin at another use.",
        old->second);
  } else if (gated.standing() == Standing::kNew &&
             baseline_.entries.contains(id)) {
    gated.note =
        "A finding in the same functions is known, but none of its inputs "
        "reports these lines.";
  }
  return gated;
}

GatedFinding Comparison::NotShown(const BaselineEntry& entry) const {
  const std::string& id = entry.sighting.id;
  const auto& [bytes, input] = *entry.inputs.begin();
  StoredRecord record;
  record.sighting = entry.sighting;
  record.input = bytes;
  record.input_path = input.path;
  record.replayed = input.replays;
  const auto gated = [&](Standing standing, const std::string& note) {
    return GatedFinding{{{standing, record, ""}}, note};
  };
  if (const auto why = sight_.BlindTo(entry.sighting, entry.limit)) {
    return gated(Standing::kKnown, fmt::format("Not checked: {}.", *why));
  }
  if (HasUnreplayedInput(baseline_, id)) {
    return gated(Standing::kKnown,
                 "Not seen, but it never replayed, so it may still be there.");
  }
  const auto moved = moved_to_.find(id);
  return gated(Standing::kFixed,
               moved == moved_to_.end()
                   ? ""
                   : fmt::format("It probably moved to {}.", moved->second));
}

std::vector<GatedFinding> Comparison::GatedFindings() const {
  std::vector<GatedFinding> findings;
  for (const auto& [id, finding] : found_)
    findings.push_back(Shown(id, finding));
  for (const auto& [id, entry] : baseline_.entries) {
    if (!found_.contains(id) && !shown_.contains(id))
      findings.push_back(NotShown(entry));
  }
  std::ranges::sort(findings, {}, [](const GatedFinding& finding) {
    return std::pair(finding.standing(), finding.sites[0].record.sighting.id);
  });
  return findings;
}

Baseline Comparison::Updated() const {
  Baseline updated = kept_;
  for (const auto& [id, finding] : found_) {
    for (const StoredRecord& site : finding.sites) {
      if (!IsKnown(site)) Accept(updated, site, sight_);
    }
  }
  return updated;
}

}  // namespace origo
