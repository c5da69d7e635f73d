#include "tools/terminal/status.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "tools/base/log.h"

namespace origo {
namespace {

constexpr Seconds kRedrawInterval{0.25};
constexpr Seconds kMaxLineInterval{30};
constexpr size_t kLabelWidth = 11;
constexpr size_t kValueWidth = 26;
constexpr size_t kMaxFieldsAcross = 2;

double Ratio(double part, double whole) { return whole > 0 ? part / whole : 0; }

}  // namespace

Status::~Status() { Hide(); }

void Status::Hide() const { ShowBelowLog({}); }

bool Status::IsDue() {
  const Seconds now = Clock::now() - start_;
  if (now < next_) return false;
  next_ = now + (terminal_.can_redraw() ? kRedrawInterval
                                        : std::min(now, kMaxLineInterval));
  return true;
}

void Status::Update(const Statistics& statistics, size_t findings) {
  if (!IsDue()) return;
  if (statistics.elapsed < newer_.elapsed) older_ = newer_ = {};
  if (statistics.elapsed - newer_.elapsed >= Seconds{1})
    older_ = std::exchange(newer_, statistics);
  Show(FieldsOf(statistics, findings));
}

void Status::UpdateShrinking(uint64_t tries, size_t bytes) {
  if (!IsDue()) return;
  const Seconds elapsed = Clock::now() - start_;
  Show({{"time", ShortTime(elapsed),
         fmt::format("time={:.0f}s", elapsed.count())},
        {"executions", ShortCount(tries), fmt::format("executions={}", tries)},
        {"input", ShortBytes(bytes), fmt::format("bytes={}", bytes)}});
}

void Status::UpdateCount(const std::string& label, size_t done,
                         std::optional<size_t> total) {
  if (!IsDue()) return;
  Field field{label, std::to_string(done), fmt::format("{}={}", label, done)};
  if (total) {
    field.value += fmt::format(" of {}", *total);
    field.pairs += fmt::format("/{}", *total);
  }
  Show({field});
}

void Status::Finish(const Statistics& statistics, size_t findings) {
  older_ = {};
  Show(FieldsOf(statistics, findings));
  KeepBelowLog();
}

std::vector<Status::Field> Status::FieldsOf(const Statistics& now,
                                            size_t findings) const {
  const double speed =
      Ratio(now.executions - std::min(now.executions, older_.executions),
            (now.elapsed - older_.elapsed).count());
  const Seconds quiet = now.elapsed - now.edges_grew;
  const uint64_t hits = now.l1_hits + now.l2_hits;
  const double hit_percent = 100 * Ratio(hits, hits + now.misses);
  std::vector<Field> fields = {
      {"time", ShortTime(now.elapsed),
       fmt::format("time={:.0f}s", now.elapsed.count())},
      {"executions",
       fmt::format("{}, {}/s", ShortCount(now.executions), ShortCount(speed)),
       fmt::format("executions={} per_second={:.0f}", now.executions, speed)},
      {"edges",
       now.edges == 0
           ? "0"
           : fmt::format("{}, grew {} ago", now.edges, ShortTime(quiet)),
       fmt::format("edges={} last_growth={:.0f}s", now.edges, quiet.count())},
      {"corpus", fmt::format("{}", now.corpus),
       fmt::format("corpus={}", now.corpus)},
      {"findings", fmt::format("{}", findings),
       fmt::format("findings={}", findings),
       findings == 0 ? Style::kGreen : Style::kRed},
      {"workers", fmt::format("{}", now.workers),
       fmt::format("workers={}", now.workers)},
      {"depots", ShortBytes(now.depot_bytes),
       fmt::format("depot_bytes={}", now.depot_bytes)},
      {"cache hits",
       hits + now.misses == 0 ? "-" : fmt::format("{:.2f}%", hit_percent),
       fmt::format("cache_hits={:.2f}%", hit_percent)}};
  if (now.inputs_run < now.inputs) {
    fields.insert(fields.begin() + 1,
                  {"inputs",
                   fmt::format("{} of {}, {}%", now.inputs_run, now.inputs,
                               100 * now.inputs_run / now.inputs),
                   fmt::format("inputs={}/{}", now.inputs_run, now.inputs),
                   Style::kCyan});
  }
  return fields;
}

// No line reaches the last column, so none wraps.
std::vector<std::string> Status::Block(const std::vector<Field>& fields) const {
  const size_t width = terminal_.Columns() - 1;
  const size_t across = std::clamp<size_t>(
      width / (2 + kLabelWidth + kValueWidth), 1, kMaxFieldsAcross);
  std::vector<std::string> lines;
  for (size_t i = 0; i < fields.size(); ++i) {
    if (i % across == 0) lines.emplace_back();
    const std::string label =
        fmt::format("  {:{}}", fields[i].label, kLabelWidth).substr(0, width);
    const size_t padding = (i + 1) % across == 0 ? 0 : kValueWidth;
    const std::string value =
        fmt::format("{:{}}", fields[i].value, std::max<size_t>(padding, 1));
    lines.back() +=
        terminal_.Paint(Style::kFaint, label) +
        terminal_.Paint(fields[i].style, value.substr(0, width - label.size()));
  }
  lines.resize(std::min(lines.size(), terminal_.Rows() - 1));
  return lines;
}

void Status::Show(const std::vector<Field>& fields) const {
  if (terminal_.can_redraw()) return ShowBelowLog(Block(fields));
  std::string line;
  for (const Field& field : fields)
    line += (line.empty() ? "" : " ") + field.pairs;
  LogText(Severity::kInfo, line);
}

}  // namespace origo
