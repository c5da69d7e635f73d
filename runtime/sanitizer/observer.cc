#include "runtime/sanitizer/observer.h"

#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <atomic>

#include "runtime/sanitizer/process.h"

namespace origo {
namespace {

std::array<StackId, 4> printed_stacks;
size_t printed_count = 0;
uint64_t output_described = 0;

void EndReport(Observation& observation) {
  if (!process_settings.print_reports) return;
  output_described = syscall(SYS_lseek, STDERR_FILENO, 0, SEEK_CUR);
  observation.report_end = output_described;
}

}  // namespace

Slot* observed_slot = nullptr;

Observation* Observe(Event event, std::string_view sanitizer,
                     std::string_view kind, StackId use, OriginId origin) {
  Observations& observations = observed_slot->observations;
  const uint32_t count = observations.count;
  if (count >= Observations::kCapacity) return nullptr;
  Observation& observation = observations.items[count];
  observation = {.event = event,
                 .use = use,
                 .origin = origin,
                 .freed = StackId::kEmpty,
                 .report_begin = output_described,
                 .report_end = output_described,
                 .kind = Shorten(kind),
                 .sanitizer = Shorten(sanitizer)};
  EndReport(observation);
  std::atomic_signal_fence(std::memory_order_release);
  observations.count = count + 1;
  if (event != Event::kRead) observations.news = 1;
  return &observation;
}

void ExtendLastReport() {
  Observations& observations = observed_slot->observations;
  const uint32_t last = observations.count - 1;
  if (last < Observations::kCapacity) EndReport(observations.items[last]);
}

void NotePrintedStack(StackId stack) {
  if (printed_count < printed_stacks.size()) {
    printed_stacks[printed_count++] = stack;
  }
}

std::span<const StackId> PrintedStacks() {
  return {printed_stacks.data(), printed_count};
}

void ForgetPrintedStacks() { printed_count = 0; }

Observation* ObservePrintedReport(std::string_view sanitizer,
                                  std::string_view kind) {
  return Observe(Event::kReport, sanitizer, kind,
                 printed_count == 0 ? StackId::kEmpty : printed_stacks[0]);
}

}  // namespace origo
