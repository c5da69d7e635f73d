#include "tools/campaign/campaign.h"

#include <algorithm>
#include <utility>

#include "tools/base/interrupt.h"
#include "tools/base/log.h"
#include "tools/base/text.h"

namespace origo {
namespace {

// libFuzzer stops looking for leaks in a process after 1,000 attempts. Where it
// cannot look at all, longer batches save forks and page faults.
constexpr size_t kShortBatch = 1000;
constexpr size_t kLongBatch = 32000;
constexpr uint64_t kDefaultMaxLength = 4096;
// libFuzzer's length limit starts here, and grows a byte in this many runs.
constexpr uint64_t kFirstLength = 4;
constexpr uint64_t kRunsPerByte = 100;

}  // namespace

Campaign::Campaign(const Target& target, Symbolizer& symbolizer,
                   const Options& options, Hooks hooks)
    : target_(target),
      options_(options),
      hooks_(std::move(hooks)),
      seeds_(target.options().seed.value_or(std::random_device{}())),
      session_options_{.workers = options.workers,
                       .max_input_bytes = options.max_length,
                       .fuzzes = options.fuzzes,
                       .settings = {},
                       .profiles = hooks_.on_ledger != nullptr},
      generation_(std::in_place, target, session_options_, corpus_),
      triage_(target, symbolizer) {
  totals_.workers = options.workers;
}

Job Campaign::NewJob(Job::Kind kind) {
  ++totals_.worker_starts;
  return {kind, ++last_job_, 0, static_cast<uint32_t>(seeds_()), 0, 0};
}

void Campaign::Run(std::span<const Input> inputs) {
  totals_.inputs += inputs.size();
  batches_.emplace(inputs, options_.workers, options_.max_length,
                   session_options_.profiles);
  while (!batches_->Done() && !Interrupted()) {
    while (batches_->HasWaiting() && session().HasIdleWorker()) {
      const Job job = NewJob(Job::Kind::kRun);
      const InputLog batch = batches_->Take(
          job.id, sanitizer_ == "memory" ? kLongBatch : kShortBatch);
      session().Start(job, &batch);
    }
    Step();
  }
  Settle();
  batches_.reset();
}

void Campaign::Fuzz() {
  const TargetOptions& limits = target_.options();
  const Clock::time_point start = Clock::now();
  while (!Interrupted()) {
    if (limits.time && Clock::now() - start >= *limits.time) {
      // As in libFuzzer, an input that is running may still time out.
      session().Stop();
      if (!session().HasJobs()) break;
    }
    uint64_t left = limits.runs.value_or(UINT64_MAX);
    left -= std::min(left, totals_.executions);
    if (left == 0 && !session().HasJobs()) break;
    for (const auto& [job, runs] : allowances_) left -= std::min(left, runs);
    while (left != 0 && session().HasIdleWorker()) {
      Job job = NewJob(Job::Kind::kFuzz);
      job.runs = (left - 1) / (options_.workers - allowances_.size()) + 1;
      job.length = std::min(
          options_.max_length,
          kFirstLength + totals_.executions / options_.workers / kRunsPerByte);
      left -= allowances_[job.id] = job.runs;
      session().Start(job);
    }
    Step();
  }
  Settle();
}

void Campaign::Step() {
  Handle(session().Poll());
  if (!session().Intact()) {
    Log(Severity::kWarning,
        "{} wrote over the shared segment; starting a fresh one",
        target_.name());
    Renew();
  } else if (generation_->IsSpent()) {
    session().Stop();
    if (!session().HasJobs()) {
      Log(Severity::kDetail, "the segment is full; starting a fresh one");
      Renew();
    }
  }
  Report();
}

void Campaign::Renew() {
  Handle(session().Kill());
  generation_->AddTo(totals_);
  session_options_.forks = session().forks();
  generation_.emplace(target_, session_options_, corpus_);
}

void Campaign::Report() {
  for (const Record& record : triage_.Take()) {
    if (hooks_.on_record) hooks_.on_record(record);
  }
  const Statistics now = statistics();
  if (hooks_.on_progress) hooks_.on_progress(now);
}

void Campaign::Settle() {
  if (Interrupted()) Handle(session().Kill());
  while (!triage_.AwaitIdle()) Report();
  Report();
  triage_.Take();  // Throws if the last replay failed.
}

void Campaign::Handle(const std::vector<SessionEvent>& events) {
  if (sanitizer_.empty()) {
    sanitizer_ = session().sanitizer();
    if (sanitizer_ == "address" || sanitizer_ == "leak") {
      triage_.LookForStartLeaks();
    }
  }
  for (const SessionEvent& event : events) {
    std::visit([this](const auto& each) { Handle(each); }, event);
  }
}

void Campaign::Handle(const NewInput& found) {
  const size_t known_edges = edges_.size();
  for (const CodeAddress& edge : found.edges) {
    const bool is_new = edges_.insert(edge).second;
    if (is_new && hooks_.on_new_edge) hooks_.on_new_edge(edge);
  }
  if (edges_.size() > known_edges) totals_.edges_grew = Clock::now() - start_;
  if (!corpus_hashes_.insert(Sha1(found.input)).second) return;
  if (hooks_.on_new_input) {
    hooks_.on_new_input(found.input, found.position == Slot::kMutated);
  }
  if (options_.fuzzes || options_.learns) {
    corpus_.Append(found.input, found.job);
    if (session().Intact()) session().PublishCorpus();
  }
}

void Campaign::Handle(const Incident& incident) {
  triage_.Submit(incident, sanitizer_);
}

void Campaign::Handle(const JobEnd& end) {
  if (!batches_ || !batches_->Runs(end.job)) {
    allowances_.erase(end.job);
    totals_.executions += end.executions;
    return;
  }
  const auto [completed, given_up, first] = batches_->End(end);
  if (hooks_.on_ledger && completed != 0 &&
      end.cause == JobEnd::Cause::kFinished) {
    hooks_.on_ledger(*first, session().tables().ledgers[end.slot],
                     session().reader(), totals_.segments);
  }
  totals_.executions += completed;
  totals_.inputs_run += completed;
  if (given_up != nullptr) {
    Log(Severity::kWarning, "{} makes {} write over the shared segment",
        given_up->name, target_.name());
    triage_.Submit({given_up->bytes, {}, /*trusted=*/false}, sanitizer_);
  }
}

Statistics Campaign::statistics() {
  Statistics now = totals_;
  const uint64_t running = session().Intact() ? session().Executions() : 0;
  now.elapsed = Clock::now() - start_;
  now.executions += running;
  if (batches_) now.inputs_run += running;
  now.edges = edges_.size();
  now.corpus = corpus_hashes_.size();
  generation_->AddTo(now);
  return now;
}

uint64_t MaxLengthFor(const Target& target, std::span<const Input> inputs) {
  uint64_t longest = kDefaultMaxLength;
  for (const Input& input : inputs)
    longest = std::max(longest, input.bytes.size());
  return target.options().max_length.value_or(longest);
}

void SortShortestFirst(std::vector<Input>& inputs) {
  std::ranges::sort(inputs, {}, [](const Input& input) {
    return std::pair(input.bytes.size(), std::string_view(input.bytes));
  });
}

void PrepareSeeds(std::vector<Input>& seeds) {
  if (seeds.empty()) seeds.push_back({"a line end", "\n"});
  seeds.push_back({"the empty input", ""});
  SortShortestFirst(seeds);
  const auto duplicates = std::ranges::unique(seeds, {}, &Input::bytes);
  seeds.erase(duplicates.begin(), duplicates.end());
}

}  // namespace origo
