#include "tools/base/error.h"
#include "tools/origo/commands.h"
#include "tools/workbench/workbench.h"

namespace origo {

ExitCode FuzzCommand(const Arguments& arguments, Json& summary) {
  Workbench bench(arguments);
  std::vector<Input> seeds = bench.Seeds();
  // A stored finding that is not fixed shows again, without waiting for luck.
  for (const auto& [id, finding] : bench.store().findings()) {
    const StoredRecord& best = finding.best();
    if (!best.sighting.IsOverLimit())
      seeds.push_back({best.input_path, best.input});
  }
  PrepareSeeds(seeds);
  Campaign campaign(bench.target(), bench.symbolizer(),
                    {.workers = arguments.jobs,
                     .max_length = MaxLengthFor(bench.target(), seeds),
                     .fuzzes = true},
                    bench.Hooks());
  for (const auto& [id, finding] : bench.store().findings()) {
    campaign.Expect(finding.best());
  }
  campaign.Run(seeds);
  seeds = {};
  campaign.Fuzz();
  return bench.Conclude(campaign, summary);
}

ExitCode ReplayCommand(const Arguments& arguments, Json& summary) {
  Workbench bench(arguments);
  const std::vector<Input> inputs = ReadInputs(arguments.paths);
  if (inputs.empty()) {
    throw Error("there is no input in {}", arguments.paths.front().string());
  }
  Campaign campaign(bench.target(), bench.symbolizer(),
                    {.workers = arguments.jobs,
                     .max_length = MaxLengthFor(bench.target(), inputs)},
                    bench.Hooks());
  campaign.Run(inputs);
  const ExitCode code = bench.Conclude(campaign, summary);
  if (code == ExitCode::kClean) RequireCompletion();
  return code;
}

}  // namespace origo
