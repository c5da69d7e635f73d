// The findings of one target in a state folder.

#ifndef ORIGO_TOOLS_STATE_FINDING_STORE_H_
#define ORIGO_TOOLS_STATE_FINDING_STORE_H_

#include <map>
#include <set>
#include <string>
#include <vector>

#include "tools/base/files.h"
#include "tools/findings/sighting.h"
#include "tools/state/state.h"

namespace origo {

struct StoredRecord : Record {
  fs::path target;  // The program that showed it.
  fs::path input_path;
  fs::path report_path;
};

struct Finding {
  // The best record: one that replayed, with the shortest input.
  const StoredRecord& best() const { return sites.front(); }

  // Adds `record`, or improves the one for its site. False if it adds nothing.
  bool Add(const StoredRecord& record);

  // One for each distinct pair of lines, with all that followed there.
  std::vector<StoredRecord> sites;
};

using Findings = std::map<std::string, Finding>;  // By ID.

// The one of `ids` that starts with `prefix`. Throws an Error that names
// `folder` if there is none, or more than one.
std::string CompleteId(const std::string& prefix,
                       const std::set<std::string>& ids,
                       const fs::path& folder);

class FindingStore {
 public:
  // A damaged record is skipped, with a warning. Only the IDs that start with
  // `prefix` are read.
  FindingStore(const State& state, const std::string& target,
               const std::string& prefix = "");

  // Stores `record`, unless the store holds as good a one, and returns the
  // stored record for its site.
  StoredRecord Add(const Record& record, const fs::path& target);

  // Writes `record` whatever else the store holds. findings() stays as it is.
  StoredRecord Write(const Record& record, const fs::path& target) const;

  const Findings& findings() const { return findings_; }

 private:
  fs::path folder_;
  Findings findings_;
};

}  // namespace origo

#endif  // ORIGO_TOOLS_STATE_FINDING_STORE_H_
