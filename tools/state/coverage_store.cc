#include "tools/state/coverage_store.h"

#include <algorithm>
#include <cstring>

#include "tools/base/error.h"
#include "tools/base/json.h"
#include "tools/base/log.h"
#include "tools/base/text.h"

namespace origo {
namespace {

constexpr char kReached[] = ".edges";
constexpr char kMap[] = ".json";

std::vector<uint64_t> Union(std::vector<uint64_t> offsets,
                            const std::vector<fs::path>& files) {
  for (const fs::path& file : files) {
    std::string bytes;
    try {
      bytes = ReadFile(file);
    } catch (const Error&) {
      // Another run may just have replaced it.
      if (fs::exists(file)) throw;
    }
    for (size_t at = 0; at + sizeof(uint64_t) <= bytes.size();
         at += sizeof(uint64_t)) {
      std::memcpy(&offsets.emplace_back(), &bytes[at], sizeof(uint64_t));
    }
  }
  std::ranges::sort(offsets);
  offsets.erase(std::ranges::unique(offsets).begin(), offsets.end());
  return offsets;
}

EdgeMap MapFromJson(const Json& json) {
  EdgeMap map;
  for (const Json& row : json.at("functions")) {
    map.functions.push_back({row.at(0), row.at(1), row.at(2), row.at(3)});
  }
  for (const Json& row : json.at("edges")) {
    const EdgeMap::Edge& edge = map.edges.emplace_back(row.at(0), row.at(1));
    if (edge.functions.empty() ||
        std::ranges::max(edge.functions) >= map.functions.size()) {
      throw Error("an edge lies in no function");
    }
  }
  return map;
}

}  // namespace

std::vector<fs::path> CoverageStore::Files(const std::string& build,
                                           const char* extension) const {
  std::vector<fs::path> files = ListFolder(folder_ / build);
  std::erase_if(files, [&](const fs::path& file) {
    return file.extension() != extension;
  });
  return files;
}

std::vector<uint64_t> CoverageStore::Reached(const std::string& build) const {
  return Union({}, Files(build, kReached));
}

void CoverageStore::AddReached(const std::string& build,
                               std::vector<uint64_t> offsets) const {
  const std::vector<fs::path> replaced = Files(build, kReached);
  offsets = Union(std::move(offsets), replaced);
  const std::string_view bytes(reinterpret_cast<const char*>(offsets.data()),
                               offsets.size() * sizeof(uint64_t));
  const fs::path path = folder_ / build / (Sha1(bytes) + kReached);
  WriteOnce(path, bytes);
  std::error_code ignored;
  for (const fs::path& file : replaced) {
    if (file != path) fs::remove(file, ignored);
  }
}

bool CoverageStore::HasMap(const std::string& build) const {
  return !Files(build, kMap).empty();
}

std::optional<EdgeMap> CoverageStore::Map(const std::string& build) const {
  for (const fs::path& file : Files(build, kMap)) {
    try {
      return MapFromJson(ParseJson(ReadTextFile(file)));
    } catch (const std::exception& error) {
      Log(Severity::kWarning, "skipping the damaged map {}: {}", file.string(),
          error.what());
    }
  }
  return std::nullopt;
}

void CoverageStore::AddMap(const std::string& build, const EdgeMap& map) const {
  Json functions = Json::array();
  for (const EdgeMap::Function& function : map.functions) {
    functions.push_back(
        {function.name, function.file, function.line, function.always_inlined});
  }
  Json edges = Json::array();
  for (const EdgeMap::Edge& edge : map.edges)
    edges.push_back({edge.offset, edge.functions});
  const std::string text = CompactJsonText(
      {{"functions", std::move(functions)}, {"edges", std::move(edges)}});
  WriteOnce(folder_ / build / (Sha1(text) + kMap), text);
}

void CoverageStore::KeepOnly(const std::set<std::string>& builds) const {
  std::error_code ignored;
  for (const fs::path& build : ListFolder(folder_)) {
    if (!builds.contains(build.filename())) fs::remove_all(build, ignored);
  }
}

}  // namespace origo
