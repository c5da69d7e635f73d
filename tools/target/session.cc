#include "tools/target/session.h"

#include <poll.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <utility>

#include "tools/base/error.h"
#include "tools/base/log.h"
#include "tools/target/start_failure.h"

namespace origo {
namespace {

constexpr int kPollMilliseconds = 25;
constexpr int kKilledStatus = SIGKILL;

// These need every comparison, feature, block or timing of every execution.
bool AllowsShortcuts(const Target& target) {
  const auto differs = [&](const char* flag, const char* usual) {
    return target.Flag(flag).value_or(usual) != usual;
  };
  return !differs("use_value_profile", "0") && !differs("shrink", "0") &&
         !differs("only_ascii", "0") && !differs("reduce_depth", "0") &&
         !differs("use_counters", "1") && !differs("focus_function", "") &&
         !differs("entropic_scale_per_exec_time", "0") &&
         !differs("trace_malloc", "0") &&
         !target.Flag("entropic_feature_frequency_threshold");
}

Segment MakeSegment(const Target& target, const Session::Options& options) {
  Settings settings = options.settings;
  const char* verify = std::getenv("ORIGO_VERIFY");
  settings.supervised = true;
  settings.verify = verify != nullptr && std::string_view(verify) == "1";
  settings.shortcuts = AllowsShortcuts(target);
  settings.leaks = target.Flag("detect_leaks") != "0";
  settings.rss_limit_bytes = *target.options().rss_limit_mb << 20;
  Geometry geometry{target.options().depot_limit_mb << 20, options.workers + 1,
                    options.max_input_bytes,
                    options.profiles ? options.workers : 0};
  // The stacks of one input's report must fit, however small the user's limit.
  if (settings.print_reports) {
    geometry.depot_limit_bytes =
        std::max(geometry.depot_limit_bytes, uint64_t{1} << 30);
  }
  std::optional<Segment> segment = Segment::Create(geometry, settings);
  if (!segment) throw SystemError("cannot make the shared segment");
  return std::move(*segment);
}

// For a death that left no report.
RawSighting Unreported(std::string_view kind) {
  RawSighting sighting;
  sighting.kind = kind;
  return sighting;
}

}  // namespace

Session::Session(const Target& target, const Options& options, InputLog& corpus)
    : target_(target),
      options_(options),
      corpus_(corpus),
      tables_(MakeSegment(target, options)),
      reader_(tables_),
      processes_(options.workers + 1) {
  PublishCorpus();
}

bool Session::HasIdleWorker() const {
  return !stopped_ && std::any_of(processes_.begin(), processes_.end() - 1,
                                  [](const auto& process) { return !process; });
}

bool Session::HasJobs() const {
  return std::any_of(processes_.begin(), processes_.end() - 1,
                     [](const auto& process) { return process.has_value(); });
}

std::shared_ptr<Launch> Session::NewLaunch() {
  return std::make_shared<Launch>(target_, tables_.segment, corpus_,
                                  options_.fuzzes);
}

void Session::Start(Job job, const InputLog* batch) {
  std::optional<Process>& server = processes_.back();
  // A worker's first report starts where its server's output does.
  if (server && options_.settings.print_reports && !HasJobs())
    server->launch->output().Rewind();
  if (options_.forks && !server) {
    Job serve{};
    serve.kind = Job::Kind::kServe;
    serve.id = UINT32_MAX;
    serve.slot = options_.workers;
    Assign(serve, nullptr, NewLaunch(), /*forked=*/false);
  }
  job.slot = std::ranges::find_if(
                 processes_, [](const auto& process) { return !process; }) -
             processes_.begin();
  Assign(job, batch, options_.forks ? server->launch : NewLaunch(),
         options_.forks);
}

void Session::Assign(Job job, const InputLog* batch,
                     std::shared_ptr<Launch> launch, bool forked) {
  Slot& slot = tables_.slots[job.slot];
  slot.executions = slot.running = 0;
  slot.position = Slot::kMutated;
  slot.input_size = slot.observations.count = slot.observations.news = 0;
  ReportStream reports(launch->Send(job, batch));
  const pid_t pid = forked ? 0 : launch->processes().pid();
  processes_[job.slot].emplace(
      Process{job, std::move(launch), forked, std::move(reports), pid});
}

void Session::Wait() {
  std::vector<pollfd> waits;
  for (std::optional<Process>& process : processes_) {
    if (!process) continue;
    waits.push_back({process->reports.descriptor(), POLLIN, 0});
    if (process->forked) continue;
    waits.push_back({process->launch->control(), POLLIN, 0});
    waits.push_back({process->launch->processes().descriptor(), POLLIN, 0});
  }
  poll(waits.data(), waits.size(), kPollMilliseconds);
}

std::vector<SessionEvent> Session::Poll() {
  Wait();
  if (!Intact()) return Kill();
  for (std::optional<Process>& process : processes_) {
    if (process) ReadReports(*process);
    if (!process || process->forked) continue;
    const std::shared_ptr<Launch> launch = process->launch;
    ReadNotices(*launch);
    if (const std::optional<int> status = launch->Status()) {
      End(process, *status);
      // A server's workers die with it.
      for (std::optional<Process>& other : processes_) {
        if (other && other->launch == launch) End(other, kKilledStatus);
      }
    }
  }
  for (std::optional<Process>& process : processes_) {
    if (!process || process->pid == 0) continue;
    process->watchdog.Check(process->pid, tables_.slots[process->job.slot],
                            target_.options());
  }
  return std::exchange(events_, {});
}

void Session::ReadNotices(Launch& launch) {
  while (const std::optional<Notice> notice = launch.Receive()) {
    if (notice->kind == Notice::Kind::kUnforkable) {
      Log(Severity::kDetail, "{} runs threads, so its workers start by exec",
          target_.name());
      options_.forks = false;
      launch.processes().Kill();
      break;
    }
    for (std::optional<Process>& process : processes_) {
      if (!process || !process->forked) continue;
      if (notice->kind == Notice::Kind::kForked) {
        if (process->job.id == notice->job) process->pid = notice->pid;
      } else if (process->pid == notice->pid) {
        End(process, notice->status);
      }
    }
  }
  if (sanitizer_.empty()) sanitizer_ = launch.sanitizer();
}

void Session::ReadReports(Process& process) {
  for (ReportStream::Message& message : process.reports.Read()) {
    if (message.kind == Report::Kind::kNewInput) {
      NewInput found{
          process.job.id, message.position, std::move(message.input), {}};
      for (const Frame frame : message.Items<Frame>()) {
        found.edges.push_back(reader_.Read(frame));
      }
      if (!Intact()) found.edges.clear();
      events_.emplace_back(std::move(found));
    } else if (message.kind == Report::Kind::kObservations) {
      events_.emplace_back(ReadIncident(process, std::move(message.input),
                                        message.Items<Observation>()));
    } else {
      process.finished = true;
    }
  }
}

Incident Session::ReadIncident(
    const Process& process, std::string input,
    const std::vector<Observation>& observations) const {
  Incident incident{std::move(input), {}};
  for (const Observation& observation : observations) {
    RawSighting sighting = reader_.Read(observation);
    incident.trusted &= sighting.complete;
    if (sighting.event == Event::kSample) {
      if (incident.sightings.empty()) continue;
      incident.sightings.back().samples.push_back(std::move(sighting.use));
      continue;
    }
    reader_.AddReport(sighting,
                      process.launch->output().Read(observation.report_begin,
                                                    observation.report_end));
    incident.sightings.push_back(std::move(sighting));
  }
  incident.trusted &= Intact();
  return incident;
}

void Session::End(std::optional<Process>& process, int status) {
  ReadReports(*process);
  const Job job = process->job;
  const Slot& slot = tables_.slots[job.slot];
  const std::string_view killed_for = process->watchdog.killed_for();
  JobEnd end{job.id, JobEnd::Cause::kFault, slot.executions, job.slot};
  if (!Intact()) {
    end = {job.id, JobEnd::Cause::kDamaged, 0};
  } else if (process->finished) {
    end.cause = JobEnd::Cause::kFinished;
  } else if (WasKilled(status) && killed_for.empty()) {
    end.cause = JobEnd::Cause::kKilled;
  }

  if (end.cause != JobEnd::Cause::kDamaged) {
    Incident incident = ReadIncident(*process, reader_.InputIn(job.slot),
                                     reader_.ObservationsIn(job.slot));
    const bool explained = !incident.sightings.empty() &&
                           incident.sightings.back().event != Event::kRead;
    if (end.cause == JobEnd::Cause::kFault && !explained) {
      RawSighting death = Unreported(
          killed_for.empty() ? (WIFEXITED(status) ? "exit" : "deadly-signal")
                             : killed_for);
      const OutputFile& output = process->launch->output();
      reader_.AddReport(death, fmt::format("{}The target {}.\n",
                                           output.Read(0, output.size()),
                                           DescribeStatus(status)));
      incident.sightings.push_back(std::move(death));
    }
    if (!incident.sightings.empty()) events_.emplace_back(std::move(incident));
  }
  // An input that kills whoever learns it would kill each replacement too.
  if (end.cause == JobEnd::Cause::kFault && job.kind != Job::Kind::kRun) {
    // Even a custom mutator that always crashes must use up --runs.
    end.executions = std::max<uint64_t>(end.executions, 1);
    corpus_.Ban(slot.position);
  }
  if (job.kind != Job::Kind::kServe) events_.emplace_back(end);
  process.reset();
}

void Session::Stop() {
  stopped_ = true;
  tables_.segment.control().stop = 1;
}

std::vector<SessionEvent> Session::Kill() {
  for (std::optional<Process>& process : processes_) {
    if (process) process->launch->processes().Kill();
  }
  for (std::optional<Process>& process : processes_) {
    if (process) End(process, kKilledStatus);
  }
  return std::exchange(events_, {});
}

void Session::PublishCorpus() {
  tables_.segment.control().corpus_log_bytes = published_ = corpus_.bytes();
}

bool Session::Intact() const {
  const Control& control = tables_.segment.control();
  return tables_.segment.Intact() && control.stop == (stopped_ ? 1 : 0) &&
         control.corpus_log_bytes == published_;
}

uint64_t Session::Executions() const {
  uint64_t executions = 0;
  for (size_t slot = 0; slot < options_.workers; ++slot) {
    if (processes_[slot]) executions += tables_.slots[slot].executions;
  }
  return executions;
}

}  // namespace origo
