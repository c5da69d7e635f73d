#include "ci/gate/cost_baseline.h"

#include <nlohmann/json.hpp>
#include <utility>

#include "tools/base/error.h"

namespace origo {
namespace {

using nlohmann::json;

constexpr char kFile[] = "cost/costs.json";
constexpr int kFormat = 1;

const json::object_t& Members(const json& object) {
  return object.get_ref<const json::object_t&>();
}

}  // namespace

Costs ReadCosts(const fs::path& baseline) {
  const fs::path path = baseline / kFile;
  Costs costs;
  if (!fs::exists(fs::symlink_status(path))) return costs;
  const std::string text = ReadTextFile(path);
  try {
    const json file = json::parse(text);
    if (const int format = file.at("format"); format != kFormat) {
      throw Error(
          "{} has format {}, and this Origo reads format {}. Upgrade it",
          path.string(), format, kFormat);
    }
    for (const auto& [input, functions] : Members(file.at("inputs"))) {
      FunctionCosts& of_input = costs[input];
      for (const auto& [function, counts] : Members(functions)) {
        for (size_t i = 0; i < kMetrics.size(); ++i) {
          of_input[function].*kMetrics[i].count =
              counts.at(i).get_ref<const json::number_unsigned_t&>();
        }
      }
    }
  } catch (const json::exception& error) {
    throw Error("the baseline is damaged at {}: {}. --update writes it anew",
                path.string(), error.what());
  }
  return costs;
}

void WriteCosts(const fs::path& baseline, const Costs& costs) {
  std::string text = fmt::format(R"({{"format": {}, "inputs": {{)", kFormat);
  const char* separator = "";
  for (const auto& [input, functions] : costs) {
    json line = json::object();
    for (const auto& [function, counts] : functions) {
      for (const Metric& metric : kMetrics) {
        line[function].push_back(counts.*metric.count);
      }
    }
    text +=
        fmt::format("{}\n\"{}\": {}", std::exchange(separator, ","), input,
                    line.dump(-1, ' ', false, json::error_handler_t::replace));
  }
  WriteFile(baseline / kFile, text + "\n}}\n");
}

}  // namespace origo
