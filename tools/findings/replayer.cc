#include "tools/findings/replayer.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "tools/base/interrupt.h"
#include "tools/findings/report_text.h"

namespace origo {
namespace {

constexpr int kAttempts = 5;  // Of a replay that something else keeps killing.
constexpr uint64_t kLeastInputRoom = 64 << 10;
// Far below a replay's limit, so that the stacks of the next input fit.
constexpr uint64_t kMaxInheritedDepotBytes = 16 << 20;

}  // namespace

Replayer::Replayer(const Target& target, Symbolizer& symbolizer,
                   Options options)
    : target_(target), symbolizer_(symbolizer), options_(std::move(options)) {
  options_.settings.print_reports = true;
}

bool Replayer::MustEnd() const {
  return Interrupted() || options_.stop.stop_requested();
}

std::optional<std::vector<Sighting>> Replayer::Run(const std::string* input) {
  InputLog batch;
  if (input != nullptr) batch.Append(*input);
  for (int attempt = 0; attempt < kAttempts && !MustEnd(); ++attempt) {
    PrepareSession(batch.bytes());
    auto sightings = Attempt(batch);
    if (!sightings || !session_->forks()) session_.reset();
    if (sightings) return sightings;
  }
  return std::nullopt;
}

void Replayer::PrepareSession(uint64_t input_bytes) {
  if (session_ && session_->Intact() &&
      input_bytes <= session_->tables().segment.geometry().max_input_bytes &&
      session_->tables().budget.held() < kMaxInheritedDepotBytes) {
    return;
  }
  session_.emplace(
      target_,
      Session::Options{
          .max_input_bytes = std::max(input_bytes, kLeastInputRoom),
          .forks = can_fork_ && jobs_ >= options_.starts,
          .settings = options_.settings},
      no_corpus_);
}

std::optional<std::vector<Sighting>> Replayer::Attempt(const InputLog& batch) {
  const bool meant_to_fork = session_->forks();
  session_->Start({Job::Kind::kRun, ++jobs_, 0, 0, 0, 0}, &batch);
  std::vector<Sighting> sightings;
  bool killed = false;
  while (session_->HasJobs()) {
    if (MustEnd()) return std::nullopt;
    for (const SessionEvent& event : session_->Poll()) {
      if (const auto* end = std::get_if<JobEnd>(&event)) {
        killed = end->cause == JobEnd::Cause::kKilled;
      } else if (const auto* incident = std::get_if<Incident>(&event)) {
        std::ranges::move(
            ReportedSightings(*incident, session_->sanitizer(),
                              session_->reader().Modules(), symbolizer_),
            std::back_inserter(sightings));
      }
    }
  }
  sanitizer_ = session_->sanitizer();
  if (meant_to_fork) can_fork_ = session_->forks();
  if (killed) return std::nullopt;
  return sightings;
}

}  // namespace origo
