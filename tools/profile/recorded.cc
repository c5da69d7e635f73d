#include "tools/profile/recorded.h"

#include <fstream>
#include <sstream>

#include "runtime/cache/profiling.h"
#include "tools/base/error.h"
#include "tools/base/log.h"

namespace origo {
namespace {

void CheckModule(const fs::path& path, const std::string& module) {
  std::error_code error;
  if (fs::last_write_time(module, error) > fs::last_write_time(path) || error) {
    Log(Severity::kWarning,
        "{} is gone, or newer than {}, so its names may be wrong. Run the "
        "program again",
        module, path.string());
  }
}

}  // namespace

bool IsRecordedProfile(const fs::path& path) {
  if (!fs::is_regular_file(path)) return false;
  std::string start(sizeof(kRecordedProfileMark) - 1, '\0');
  std::ifstream(path).read(start.data(), std::ssize(start));
  return start == kRecordedProfileMark;
}

void AddRecordedProfile(const fs::path& path, Symbolizer& symbolizer,
                        HeapProfile& profile) {
  std::istringstream text(ReadTextFile(path));
  std::map<ModuleId, std::string> modules;
  std::string line;
  std::getline(text, line);
  for (bool sound = line == kRecordedProfileMark;
       sound && std::getline(text, line);) {
    std::istringstream words(line);
    std::string kind;
    words >> kind;
    HeapCounts counts;
    uint64_t incomplete = 0;
    if (uint16_t id = 0; kind == "module" && words >> id) {
      std::getline(words >> std::ws, modules[ModuleId{id}]);
      CheckModule(path, modules[ModuleId{id}]);
    } else if (kind == "site" && words >> counts.allocations >> counts.bytes >>
                                     counts.smallest >> counts.largest >>
                                     counts.accesses >> counts.lifetime) {
      RawStack stack;
      for (uint64_t frame = 0; words >> frame;) {
        stack.push_back(
            {modules[ModuleOf(Frame{frame})], OffsetOf(Frame{frame})});
      }
      profile.SiteOf(symbolizer.AllocationStack(stack)).counts.Add(counts);
    } else if (kind == "end" && words >> counts.accesses >> incomplete) {
      profile.stack_accesses += counts.accesses;
      if (incomplete == 0) return;
      throw Error(
          "{} lacks some stacks. Raise ORIGO_DEPOT_LIMIT_MB, or give the "
          "program less work",
          path.string());
    } else {
      sound = false;
    }
  }
  throw Error("{} is not a whole heap profile. Run the program again",
              path.string());
}

}  // namespace origo
