#include "tools/workbench/summary.h"
#include "ci/gate/formats.h"

namespace origo {
namespace {

Json Summary(const GatedFinding& gated) {
  Finding finding;
  for (const GatedSite& site : gated.sites)
    finding.sites.push_back(site.record);
  Json json = FindingSummary(finding, NameOf(gated.standing()));
  for (size_t i = 0; i < gated.sites.size(); ++i)
    json["lines"][i]["status"] = NameOf(gated.sites[i].standing);
  if (finding.best().report_path.empty()) json["lines"] = Json::array();
  json["note"] = gated.note;
  json["reproduce"] = gated.sites.front().command;
  for (const char* key : {"input", "report", "note", "reproduce"}) {
    if (json[key].get<std::string>().empty()) json.erase(key);
  }
  return json;
}

}  // namespace

void AddVerdict(Json& summary, const Verdict& verdict) {
  summary["findings"] = Json::array();
  for (const GatedFinding& finding : verdict.findings)
    summary["findings"].push_back(Summary(finding));
  for (const Failure& failure : verdict.failures) {
    summary["failures"].push_back({{"id", failure.id},
                                   {"kind", failure.rule},
                                   {"title", failure.title},
                                   {"reproduce", failure.command}});
  }
  if (!verdict.update_command.empty())
    summary["update_command"] = verdict.update_command;
}

}  // namespace origo
