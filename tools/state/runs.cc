#include "tools/state/runs.h"

#include <optional>
#include <random>
#include <set>

#include "tools/base/json.h"
#include "tools/base/log.h"
#include "tools/state/coverage_store.h"

namespace origo {
namespace {

// Twice as many may gather, so that few runs have to read the others.
constexpr size_t kKeptRuns = 32;

fs::path RunsFolder(const State& state, const std::string& target) {
  return state.FolderOf(target) / "runs";
}

std::optional<Run> Load(const fs::path& path) {
  try {
    const Json json = ParseJson(ReadTextFile(path));
    Run run;
    json.at("command").get_to(run.command);
    json.at("started").get_to(run.started);
    json.at("flags").get_to(run.flags);
    json.at("environment").get_to(run.environment);
    run.allocators = json.value("allocators", run.allocators);
    json.at("builds").get_to(run.builds);
    json.at("findings").get_to(run.findings);
    for (const Json& row : json.at("samples")) {
      run.samples.push_back(
          {row.at(0), row.at(1), row.at(2), row.at(3), row.at(4)});
    }
    return run;
  } catch (const std::exception& error) {
    // A run that is still going replaces its file now and then.
    if (fs::exists(path)) {
      Log(Severity::kWarning, "skipping the damaged run {}: {}", path.string(),
          error.what());
    }
    return std::nullopt;
  }
}

}  // namespace

void to_json(Json& json, const Run::Sample& sample) {
  json = {sample.seconds, sample.executions, sample.edges, sample.corpus,
          sample.depot_bytes};
}

std::vector<Run> ReadRuns(const State& state, const std::string& target) {
  std::map<std::string, fs::path> latest;
  for (const fs::path& path : ListFolder(RunsFolder(state, target))) {
    latest[path.stem().stem()] = path;
  }
  std::vector<Run> runs;
  for (const auto& [name, path] : latest) {
    if (std::optional<Run> run = Load(path)) runs.push_back(std::move(*run));
  }
  return runs;
}

void ExpireRuns(const State& state, const std::string& target) {
  const std::vector<fs::path> paths = ListFolder(RunsFolder(state, target));
  if (paths.size() < 2 * kKeptRuns) return;
  std::error_code ignored;
  for (size_t i = 0; i < paths.size() - kKeptRuns; ++i)
    fs::remove(paths[i], ignored);
  std::set<std::string> builds;
  for (const Run& run : ReadRuns(state, target)) {
    for (const auto& [module, build] : run.builds) builds.insert(build);
  }
  CoverageStore(state, target).KeepOnly(builds);
}

RunWriter::RunWriter(const State& state, const std::string& target)
    : folder_(RunsFolder(state, target)), tag_(std::random_device{}()) {}

void RunWriter::Write(const Run& run) {
  const fs::path path = folder_ / fmt::format("{:013}-{:08x}.{:08}.json",
                                              run.started, tag_, ++version_);
  WriteFile(path, JsonText({{"command", run.command},
                            {"started", run.started},
                            {"flags", run.flags},
                            {"environment", run.environment},
                            {"allocators", run.allocators},
                            {"builds", run.builds},
                            {"findings", run.findings},
                            {"samples", run.samples}}));
  std::error_code ignored;
  fs::remove(std::exchange(written_, path), ignored);
}

}  // namespace origo
