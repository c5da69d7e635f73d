#include "tools/workbench/history.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "tools/base/clock.h"
#include "tools/base/log.h"
#include "tools/inputs/side_files.h"
#include "tools/report/invocation.h"
#include "tools/report/module_edges.h"

namespace origo {
namespace {

constexpr size_t kMaxSamples = 256;
constexpr Seconds kMaxSaveInterval{60};
// A run lasts this long for each edge before it symbolizes them, which then
// takes well under a hundredth of its time.
constexpr Seconds kWaitPerEdge{0.004};

std::vector<std::string> FlagsOf(const TargetOptions& options) {
  std::vector<std::string> flags = {
      fmt::format("-timeout={:.0f}", std::ceil(options.timeout->count())),
      fmt::format("-rss_limit_mb={}", *options.rss_limit_mb)};
  flags.insert(flags.end(), options.libfuzzer_flags.begin(),
               options.libfuzzer_flags.end());
  return flags;
}

Variables EnvironmentOf(const Target& target) {
  SideFiles side_files = ReadSideFiles(target.path());
  Variables variables = side_files.environment;
  variables.merge(side_files.sanitizer_options);
  for (const auto& [name, value] : InheritedSettings())
    AddSetting(variables[name], value);
  return variables;
}

}  // namespace

History::History(const State& state, const Target& target,
                 const RunOptions& options)
    : state_(state),
      target_(target.name()),
      coverage_(state, target_),
      writer_(state, target_) {
  run_.command = options.command;
  run_.allocators = options.allocators;
  run_.started = MillisecondsSince1970();
  run_.flags = FlagsOf(target.options());
  run_.environment = EnvironmentOf(target);
}

void History::AddEdge(const CodeAddress& edge) {
  const auto [entry, is_new] = modules_.try_emplace(edge.module);
  Module& module = entry->second;
  if (const auto build = is_new ? BuildOf(edge.module) : std::nullopt) {
    run_.builds[edge.module] = module.build = build->id;
    module.map_due = build->edges * kWaitPerEdge;
  }
  if (!module.build.empty()) module.unsaved.push_back(edge.offset);
}

void History::SetStatus(const std::string& finding, const std::string& status) {
  run_.findings[finding] = status;
  next_save_ = std::min(next_save_, next_sample_);
}

void History::Update(const Statistics& statistics) {
  const Seconds now = statistics.elapsed;
  if (now < next_sample_) return;
  AddSample(statistics);
  for (auto& [path, module] : modules_) {
    if (!module.build.empty() && now >= module.map_due)
      StartMapper(path, module);
  }
  if (now < next_save_) return;
  next_save_ = now + std::min(now / 2, kMaxSaveInterval);
  Save();
}

void History::Finish(const Statistics& statistics) {
  for (auto& [path, module] : modules_) module.mapper.request_stop();
  AddSample(statistics);
  Save();
  ExpireRuns(state_, target_);
}

void History::AddSample(const Statistics& statistics) {
  std::vector<Run::Sample>& samples = run_.samples;
  // A plot could not tell the last sample from one just before it.
  if (samples.size() > 1 &&
      statistics.elapsed.count() - samples.back().seconds < 0.02)
    samples.pop_back();
  if (samples.size() == kMaxSamples) {
    for (size_t i = 0; i < kMaxSamples / 2; ++i) samples[i] = samples[2 * i];
    samples.resize(kMaxSamples / 2);
    sample_interval_ *= 2;
  }
  samples.push_back({std::round(statistics.elapsed.count() * 1000) / 1000,
                     statistics.executions, statistics.edges, statistics.corpus,
                     statistics.depot_bytes});
  next_sample_ = statistics.elapsed + sample_interval_;
}

void History::Save() {
  writer_.Write(run_);
  for (auto& [path, module] : modules_) {
    if (module.unsaved.empty()) continue;
    coverage_.AddReached(module.build, std::exchange(module.unsaved, {}));
  }
}

void History::StartMapper(const std::string& path, Module& module) {
  module.map_due = Seconds::max();
  if (coverage_.HasMap(module.build)) return;
  module.mapper =
      std::jthread([this, &path, &module](const std::stop_token& stop) {
        try {
          if (const auto map = MapEdges(path, module.build, stop))
            coverage_.AddMap(module.build, *map);
        } catch (const std::exception& error) {
          LogText(Severity::kWarning, error.what());
        }
      });
}

}  // namespace origo
