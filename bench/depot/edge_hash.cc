// Compares one-to-one hashes of origin edges on recorded keys. Each figure is
// the pairs of keys that share a slot, over what random slots would give: 1 is
// as good as random. A depot's chains and a cache's evictions grow with it.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <span>
#include <string>
#include <vector>

#include "runtime/depot/origin_depot.h"
#include "tools/base/error.h"
#include "tools/base/files.h"

namespace origo {
namespace {

uint64_t Joined(Edge edge) {
  return uint64_t{Raw(edge.here)} << 32 | Raw(edge.previous);
}

struct Candidate {
  std::string_view name;
  uint64_t (*hash)(Edge);
};

// Cheapest first.
constexpr std::array<Candidate, 6> kCandidates = {{
    {"xor", [](Edge edge) { return Joined(edge) ^ Joined(edge) << 44; }},
    {"multiply (used)", HashOf},
    {"swap, multiply",
     [](Edge edge) { return std::rotl(Joined(edge), 32) * kGoldenRatio; }},
    {"fold, multiply",
     [](Edge edge) {
       return (Joined(edge) ^ Joined(edge) >> 32) * kGoldenRatio;
     }},
    {"multiply twice",
     [](Edge edge) {
       return (HashOf(edge) ^ HashOf(edge) >> 32) * kGoldenRatio;
     }},
    {"Mix", [](Edge edge) { return Mix(Joined(edge)); }},
}};

struct Spread {
  double pairs;  // Over those of random slots.
  uint32_t longest;
};

Spread SpreadOf(std::span<const Edge> edges, const Candidate& candidate,
                int bits) {
  std::vector<uint32_t> slots(size_t{1} << bits);
  double pairs = 0;
  for (const Edge edge : edges) {
    pairs += slots[candidate.hash(edge) >> (64 - bits)]++;
  }
  const auto keys = static_cast<double>(edges.size());
  return {pairs / (keys * (keys - 1) / 2 / static_cast<double>(slots.size())),
          std::ranges::max(slots)};
}

// A cache holds keys made at about one time: as many as it has slots.
void PrintCache(std::span<const Edge> edges, const Candidate& candidate,
                int bits) {
  const size_t size = std::min(edges.size(), size_t{1} << bits);
  const size_t windows = edges.size() / size;
  double sum = 0;
  double worst = 0;
  for (size_t i = 0; i < windows; ++i) {
    const double pairs =
        SpreadOf(edges.subspan(i * size, size), candidate, bits).pairs;
    sum += pairs;
    worst = std::max(worst, pairs);
  }
  fmt::print("{:10.2f}{:8.2f}", sum / static_cast<double>(windows), worst);
}

void PrintTable(const std::string& path) {
  const std::string content = ReadFile(path);
  std::vector<Edge> edges(content.size() / sizeof(Edge));
  if (edges.size() < 2 || content.size() % sizeof(Edge) != 0) {
    throw Error(
        "{} is not a whole recording of edges; make one with "
        "//bench/depot:record",
        path);
  }
  std::memcpy(edges.data(), content.data(), content.size());
  fmt::print("{}: {} edges\n  {:16}{:>10}{:>8}{:>10}{:>8}{:>10}{:>8}\n", path,
             edges.size(), "slots", "depot 2^21", "longest", "L1 2^10", "worst",
             "L2 2^18", "worst");
  for (const Candidate& candidate : kCandidates) {
    const Spread depot = SpreadOf(edges, candidate, 21);
    fmt::print("  {:16}{:10.2f}{:8}", candidate.name, depot.pairs,
               depot.longest);
    PrintCache(edges, candidate, 10);
    PrintCache(edges, candidate, 18);
    fmt::print("\n");
  }
}

}  // namespace
}  // namespace origo

int main(int argc, char** argv) try {
  if (argc < 2) throw origo::Error("name edges.bin, from //bench/depot:record");
  for (int i = 1; i < argc; ++i) origo::PrintTable(argv[i]);
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "edge_hash: {}\n", error.what());
  return 2;
}
