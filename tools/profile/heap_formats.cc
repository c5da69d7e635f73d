#include "tools/profile/heap_formats.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <protozero/pbf_writer.hpp>

#include "tools/base/text.h"

namespace origo {
namespace {

std::string Row(const HeapCounts& counts) {
  return fmt::format("{:>12} {:>14} {:>14}", counts.allocations, counts.bytes,
                     counts.accesses);
}

// Field numbers are those of pprof's profile.proto.
class PprofWriter {
 public:
  PprofWriter() {
    String("");
    for (const auto& [type, unit] : {std::pair("alloc_objects", "count"),
                                     {"alloc_space", "bytes"},
                                     {"accesses", "count"}}) {
      Message(kSampleType, {{1, String(type)}, {2, String(unit)}});
    }
    profile_.add_uint64(kDefaultSampleType, String("alloc_space"));
  }

  void Add(const HeapSite& site) {
    std::vector<uint64_t> locations;
    for (const SourceFrame& frame : site.frames) {
      locations.push_back(Location(frame));
    }
    protozero::pbf_writer sample(profile_, kSample);
    sample.add_packed_uint64(1, locations.begin(), locations.end());
    protozero::packed_field_uint64 values(sample, 2);
    for (const Metric& metric : kMetrics) {
      values.add_element(site.counts.*metric.count);
    }
  }

  const std::string& bytes() const { return bytes_; }

 private:
  using Pair = std::pair<uint64_t, uint64_t>;

  static constexpr int kSampleType = 1;
  static constexpr int kSample = 2;
  static constexpr int kLocation = 4;
  static constexpr int kFunction = 5;
  static constexpr int kStringTable = 6;
  static constexpr int kDefaultSampleType = 14;

  void Message(int field, std::initializer_list<Pair> numbers) {
    protozero::pbf_writer message(profile_, field);
    for (const auto& [tag, number] : numbers) message.add_uint64(tag, number);
  }

  uint64_t String(const std::string& text) {
    const auto [entry, is_new] = strings_.try_emplace(text, strings_.size());
    if (is_new) profile_.add_string(kStringTable, Printable(text));
    return entry->second;
  }

  uint64_t Function(const SourceFrame& frame) {
    const Pair key{String(frame.function), String(frame.file)};
    const auto [entry, is_new] =
        functions_.try_emplace(key, functions_.size() + 1);
    if (is_new) {
      Message(kFunction, {{1, entry->second}, {2, key.first}, {4, key.second}});
    }
    return entry->second;
  }

  uint64_t Location(const SourceFrame& frame) {
    const uint64_t function = Function(frame);
    const auto [entry, is_new] =
        locations_.try_emplace({function, frame.line}, locations_.size() + 1);
    if (is_new) {
      protozero::pbf_writer location(profile_, kLocation);
      location.add_uint64(1, entry->second);
      protozero::pbf_writer line(location, 4);
      line.add_uint64(1, function);
      line.add_uint64(2, frame.line);
    }
    return entry->second;
  }

  std::string bytes_;
  protozero::pbf_writer profile_{bytes_};
  std::map<std::string, uint64_t> strings_;
  std::map<Pair, uint64_t> functions_;
  std::map<Pair, uint64_t> locations_;
};

}  // namespace

std::string HeapTable(const HeapProfile& profile, size_t top) {
  const std::string heading =
      fmt::format("{:>12} {:>14} {:>14}", "allocations", "bytes", "accesses");
  std::multimap<uint64_t, std::string, std::greater<>> rows;
  HeapCounts total;
  for (const auto& [function, counts] : profile.Functions()) {
    rows.emplace(counts.bytes, fmt::format("{}  {}\n", Row(counts), function));
    total.Add(counts);
  }
  while (rows.size() > top) rows.erase(std::prev(rows.end()));
  std::string text = heading + "  function\n";
  for (const auto& [bytes, row] : rows) text += row;
  text += fmt::format("{}  in all\n\n{}  site\n", Row(total), heading);

  std::vector<const HeapSite*> sites = profile.Sites();
  sites.resize(std::min(sites.size(), top));
  for (const HeapSite* site : sites) {
    text += fmt::format("{}  {} at {}", Row(site->counts), site->function(),
                        PlaceOf(site->frames));
    if (site->frames.size() > 1) text += ", from " + site->frames[1].function;
    text += '\n';
  }
  if (profile.stack_accesses != 0) {
    text += fmt::format("\nStack accesses: {}\n", profile.stack_accesses);
  }
  return Printable(text);
}

Json ToJson(const FunctionCosts& functions) {
  Json json = Json::object();
  for (const auto& [function, counts] : functions) {
    // The names are unique, and operator[] would search them all.
    Json& metrics =
        json.get_ref<Json::object_t&>().emplace_back(function, Json()).second;
    for (const Metric& metric : kMetrics) {
      metrics[std::string(metric.name)] = counts.*metric.count;
    }
  }
  return json;
}

Json SitesJson(const HeapProfile& profile) {
  Json sites = Json::array();
  for (const HeapSite* site : profile.Sites()) {
    Json frames = Json::array();
    for (const SourceFrame& frame : site->frames) {
      frames.push_back({{"function", frame.function},
                        {"file", frame.file},
                        {"line", frame.line}});
    }
    const HeapCounts& counts = site->counts;
    sites.push_back({{"frames", std::move(frames)},
                     {"allocations", counts.allocations},
                     {"bytes", counts.bytes},
                     {"smallest", counts.smallest},
                     {"largest", counts.largest},
                     {"accesses", counts.accesses},
                     {"lifetime", counts.lifetime}});
  }
  return sites;
}

std::string FoldedStacks(const HeapProfile& profile, const Metric& metric) {
  std::map<std::string, uint64_t> stacks;
  for (const HeapSite* site : profile.Sites()) {
    std::string stack;
    for (size_t i = site->frames.size(); i-- > 0;) {
      for (const char character : site->frames[i].function) {
        stack += character == ';' || character == '\n' ? '_' : character;
      }
      stack += i == 0 ? ' ' : ';';
    }
    stacks[stack] += site->counts.*metric.count;
  }
  std::string text;
  for (const auto& [stack, count] : stacks) {
    text += fmt::format("{}{}\n", stack, count);
  }
  return text;
}

std::string Pprof(const HeapProfile& profile) {
  PprofWriter writer;
  for (const HeapSite* site : profile.Sites()) writer.Add(*site);
  return writer.bytes();
}

}  // namespace origo
