#include "tools/profile/stored.h"

#include <fmt/chrono.h>

#include <algorithm>
#include <chrono>

#include "tools/base/text.h"

namespace origo {

fs::path StoreProfile(const State& state, const std::string& target,
                      const Json& profile) {
  const int64_t now = std::chrono::system_clock::now().time_since_epoch() /
                      std::chrono::milliseconds(1);
  const std::string text = JsonText(profile);
  fs::path path = state.FolderOf(target) / "profiles" /
                  fmt::format("{:%Y%m%dT%H%M%S}.{:03}Z-{:.8}.json",
                              fmt::gmtime(now / 1000), now % 1000, Sha1(text));
  WriteOnce(path, text);
  return path;
}

std::optional<Json> NewestProfile(const State& state, const std::string& target,
                                  const std::string& kind) {
  std::vector<fs::path> paths = ListFolder(state.FolderOf(target) / "profiles");
  std::ranges::reverse(paths);
  for (const fs::path& path : paths) {
    Json profile = Json::parse(ReadFile(path), nullptr, false);
    if (profile.is_object() && profile["kind"] == kind) return profile;
  }
  return std::nullopt;
}

}  // namespace origo
