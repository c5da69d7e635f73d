#include "tools/workbench/summary.h"

#include "tools/state/record_json.h"

namespace origo {

void AddStatistics(Json& summary, const Statistics& statistics) {
  summary["workers"] = statistics.workers;
  summary["executions"] = statistics.executions;
  summary["edges"] = statistics.edges;
  summary["seconds"] = statistics.elapsed.count();
  summary["worker_starts"] = statistics.worker_starts;
  summary["depot"] = {{"stacks", statistics.stacks},
                      {"origins", statistics.origins},
                      {"bytes", statistics.depot_bytes},
                      {"freed_bytes", statistics.freed_bytes},
                      {"segments", statistics.segments}};
  summary["cache"] = {{"l1_hits", statistics.l1_hits},
                      {"l2_hits", statistics.l2_hits},
                      {"misses", statistics.misses},
                      {"disagreements", statistics.disagreements}};
}

Json FindingSummary(const Finding& finding, std::string_view status) {
  const StoredRecord& best = finding.best();
  Json lines = Json::array();
  for (const StoredRecord& site : finding.sites) {
    lines.push_back({{"use", PlaceOf(site.sighting.use)},
                     {"origin", PlaceOf(site.sighting.origin)},
                     {"input", site.input_path.string()},
                     {"followers", ToJson(site).at("followers")}});
  }
  return {{"id", best.sighting.id},
          {"kind", best.sighting.kind},
          {"sanitizer", best.sighting.sanitizer},
          {"status", status},
          {"use", FunctionsOf(best.sighting.use)},
          {"origin", FunctionsOf(best.sighting.origin)},
          {"variable", best.sighting.variable},
          {"input", best.input_path.string()},
          {"report", best.report_path.string()},
          {"replayed", best.replayed},
          {"lines", lines}};
}

}  // namespace origo
