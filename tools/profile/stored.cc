#include "tools/profile/stored.h"

#include <fmt/chrono.h>

#include <algorithm>

#include "tools/base/clock.h"
#include "tools/base/log.h"
#include "tools/base/text.h"

namespace origo {

void StoreProfile(const State& state, const std::string& target,
                  const Json& profile) {
  const int64_t now = MillisecondsSince1970();
  const std::string text = JsonText(profile);
  const fs::path path =
      state.FolderOf(target) / "profiles" /
      fmt::format("{:%Y%m%dT%H%M%S}.{:03}Z-{:.8}.json", fmt::gmtime(now / 1000),
                  now % 1000, Sha1(text));
  WriteOnce(path, text);
}

std::optional<Json> NewestProfile(const State& state, const std::string& target,
                                  const std::string& kind) {
  std::vector<fs::path> paths = ListFolder(state.FolderOf(target) / "profiles");
  std::ranges::reverse(paths);
  for (const fs::path& path : paths) {
    const std::string text = ReadFile(path);
    // Most files of another kind need not be parsed.
    if (text.find('"' + kind + '"') == std::string::npos) continue;
    try {
      Json profile = ParseJson(text);
      if (profile.at("kind") == kind) return profile;
    } catch (const Json::exception& error) {
      Log(Severity::kWarning, "skipping the damaged profile {}: {}",
          path.string(), error.what());
    }
  }
  return std::nullopt;
}

}  // namespace origo
