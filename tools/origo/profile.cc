#include <fmt/core.h>

#include <algorithm>

#include "tools/base/error.h"
#include "tools/base/log.h"
#include "tools/origo/commands.h"
#include "tools/profile/heap_formats.h"
#include "tools/profile/profiler.h"
#include "tools/profile/recorded.h"
#include "tools/profile/sample_profile.h"
#include "tools/profile/stored.h"
#include "tools/workbench/workbench.h"

namespace origo {
namespace {

void RequireKinds(const Arguments& arguments, bool heap, bool lines) {
  const ProfileArguments& options = arguments.profile;
  const auto require = [&](bool met, const char* flag) {
    if (met) return;
    throw Error("{} was not built for this profile. Build it with {}",
                arguments.target.string(), flag);
  };
  require(heap || lines, "-fmemory-profile or -fline-profile");
  require(heap || !(options.folded || options.pprof), "-fmemory-profile");
  require(lines || !(options.sample_profile || options.function_profile),
          "-fline-profile");
}

void ShowHeap(const ProfileArguments& options, const HeapProfile& heap,
              Json& summary) {
  summary["functions"] = ToJson(heap.Functions());
  summary["sites"] = SitesJson(heap);
  if (heap.stack_accesses != 0) summary["stack_accesses"] = heap.stack_accesses;
  fmt::print("{}", HeapTable(heap, options.top));
  if (options.pprof) WriteFile(*options.pprof, Pprof(heap));
  if (options.folded) {
    WriteFile(*options.folded,
              FoldedStacks(heap, *std::ranges::find(kMetrics, options.metric,
                                                    &Metric::name)));
  }
}

void ShowLines(const ProfileArguments& options, const LineProfile& lines,
               ProfileSet& set, Json& summary) {
  summary["lines"] = lines.Coverage();
  fmt::print("{}", CoverageTable(summary["lines"], options.top));
  set.Merge(lines.Functions());
  if (options.flatten) set.Flatten();
  const Naming naming = options.md5 ? Naming::kGuids : Naming::kSymbols;
  if (options.sample_profile) {
    WriteFile(*options.sample_profile, SampleProfile(set, naming));
  }
  if (options.function_profile) {
    WriteFile(*options.function_profile, FunctionProfilesText(set, naming));
  }
}

void ShowRecorded(const Arguments& arguments, Json& summary) {
  RequireKinds(arguments, /*heap=*/true, /*lines=*/false);
  Symbolizer symbolizer(arguments.allocators);
  HeapProfile heap;
  AddRecordedProfile(arguments.target, symbolizer, heap);
  for (const fs::path& path : arguments.paths) {
    AddRecordedProfile(path, symbolizer, heap);
  }
  ShowHeap(arguments.profile, heap, summary);
}

}  // namespace

ExitCode ProfileCommand(const Arguments& arguments, Json& summary) {
  if (IsRecordedProfile(arguments.target)) {
    ShowRecorded(arguments, summary);
    return ExitCode::kClean;
  }
  Workbench bench(arguments);
  const std::vector<Input> inputs =
      arguments.paths.empty() ? bench.Seeds() : ReadInputs(arguments.paths);
  if (inputs.empty()) throw Error("there is no input to run. Give a corpus");
  ProfileSet earlier;
  for (const fs::path& path : arguments.profile.merged) {
    earlier.Merge(ParseFunctionProfiles(ReadTextFile(path), path));
  }
  Profiler profiler(bench.target(), bench.symbolizer(),
                    {.workers = arguments.jobs,
                     .max_length = MaxLengthFor(bench.target(), inputs)},
                    bench.Hooks());
  // Line counts may all be in libraries, which only a run shows.
  profiler.Run(std::span(inputs).first(1));
  RequireCompletion();
  const bool heap = ProfilesHeap(bench.target());
  const bool lines = !profiler.lines().empty();
  RequireKinds(arguments, heap, lines);
  profiler.Run(std::span(inputs).subspan(1));
  const ExitCode code = bench.Conclude(profiler.campaign(), summary);
  RequireCompletion();

  const uint64_t counted = profiler.counted_inputs();
  summary["inputs"] = counted;
  if (counted != inputs.size()) {
    Log(Severity::kWarning, "{} of {} inputs did not finish, and do not count",
        inputs.size() - counted, inputs.size());
  }
  const auto store = [&](const char* kind, const Json& content) {
    Json profile{{"kind", kind}, {"inputs", counted}};
    profile.update(content);
    StoreProfile(bench.state(), bench.target().name(), profile);
  };
  if (heap) {
    ShowHeap(arguments.profile, profiler.heap(), summary);
    store("heap", {{"sites", summary["sites"]}});
  }
  if (lines) {
    ShowLines(arguments.profile, profiler.lines(), earlier, summary);
    store("lines", summary["lines"]);
  }
  return code;
}

}  // namespace origo
