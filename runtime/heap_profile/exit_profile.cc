#include "runtime/heap_profile/exit_profile.h"

#include <linux/limits.h>
#include <pthread.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstdlib>

#include "runtime/heap_profile/arena.h"
#include "runtime/sanitizer/process.h"
#include "runtime/worker/profile.h"

namespace origo {
namespace {

Ledger* ledger = nullptr;
std::array<char, PATH_MAX> start_folder;

void StartLedger() {
  ledger = static_cast<Ledger*>(Reserve(sizeof(Ledger)));
  StartHeapProfile(*ledger);
}

void Print(std::FILE* file) {
  const Tables& tables = ProcessTables();
  std::fprintf(file, "%s\n", kRecordedProfileMark);
  for (uint16_t id = 1; id != 0; ++id) {
    const std::string_view path = tables.names.GetModule(ModuleId{id});
    if (path.empty()) break;
    std::fprintf(file, "module %u %.*s\n", id, static_cast<int>(path.size()),
                 path.data());
  }
  for (const auto& [stack, counts] : ledger->heap.records()) {
    Trace trace;
    if (!tables.stacks.Get(stack, trace)) continue;
    std::fprintf(file, "site %lu %lu %lu %lu %lu %lu", counts.allocations,
                 counts.bytes, counts.smallest, counts.largest, counts.accesses,
                 counts.lifetime);
    for (const Frame frame : trace.frames()) {
      std::fprintf(file, " %lu", Raw(frame));
    }
    std::fputc('\n', file);
  }
  std::fprintf(file, "end %lu %lu\n", ledger->stack_accesses,
               ledger->incomplete);
}

// Later than the program's own destructors and exit handlers.
__attribute__((destructor(101))) void WriteProfile() {
  if (ledger == nullptr) return;
  FinishHeapProfile();
  const char* prefix = std::getenv("ORIGO_PROFILE");
  if (prefix == nullptr || *prefix == '\0') prefix = "origo";
  std::array<char, size_t{2} * PATH_MAX> path;
  std::snprintf(path.data(), path.size(), "%s%s%s.%d.heap",
                *prefix == '/' ? "" : start_folder.data(),
                *prefix == '/' ? "" : "/", prefix, getpid());
  std::FILE* file = std::fopen(path.data(), "we");
  if (file != nullptr) Print(file);
  if (file == nullptr || std::fclose(file) != 0) {
    std::fprintf(stderr,
                 "origo: cannot write %s: %m. Set ORIGO_PROFILE to another "
                 "place.\n",
                 path.data());
  }
}

}  // namespace

void ProfileUntilExit() {
  if (getcwd(start_folder.data(), start_folder.size()) == nullptr) {
    start_folder = {'.'};
  }
  StartLedger();
  pthread_atfork(nullptr, nullptr, StartLedger);
}

}  // namespace origo
