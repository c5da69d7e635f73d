// What a gate decided. Every format is written from this alone.

#ifndef ORIGO_CI_GATE_VERDICT_H_
#define ORIGO_CI_GATE_VERDICT_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tools/findings/sighting.h"
#include "tools/state/finding_store.h"

namespace origo {

enum class Standing { kNew, kKnown, kFixed };

std::string_view NameOf(Standing standing);

struct GatedSite {
  Standing standing;
  // For a finding that this run did not show, what the baseline has of it.
  StoredRecord record;
  std::string command;  // Reproduces it; empty if this run did not show it.
};

struct GatedFinding {
  Standing standing() const { return sites.front().standing; }

  std::vector<GatedSite> sites;  // New ones first. Never empty.
  std::string note;              // Sentences that explain the standing.
};

// What fails the gate and is no finding, such as a cost regression.
struct Failure {
  std::string rule;  // A short name for its kind.
  std::string id;    // The same in every run, and unique.
  std::string title;
  std::string details;
  Stack stack;          // Where in the source, innermost first.
  std::string command;  // Reproduces it.
};

struct Verdict {
  size_t Count(Standing standing) const;
  bool Passes() const;
  // Such as "Gate failed: 1 new, 2 known, 0 fixed".
  std::string Headline() const;

  std::string target;  // Its file name.
  uint64_t executions = 0;
  std::vector<GatedFinding> findings;  // New, then known, then fixed.
  std::vector<Failure> failures;
  std::vector<std::string> notes;  // Such as what was not compared.
  // Rewrites the baseline to match this run. Empty if there is no need or way.
  std::string update_command;
  bool updated = false;  // This run did so, and nothing fails.
};

// A site or a Failure, in the terms that all formats share.
struct Result {
  bool fails = false;
  Standing standing = Standing::kNew;
  std::string rule;
  std::string id;
  std::string fingerprint;  // Unique, and the same after lines have moved.
  std::string title;
  std::string note;
  std::string details;
  std::string command;
  Sighting sighting;  // Of a Failure, only the use.
};

// Failures, then findings.
std::vector<Result> ResultsOf(const Verdict& verdict);

}  // namespace origo

#endif  // ORIGO_CI_GATE_VERDICT_H_
