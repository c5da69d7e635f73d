#include "runtime/sanitizer/process.h"

#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <charconv>
#include <new>

#include "runtime/segment/protocol.h"

origo::Tracing __origo_tracing = origo::Tracing::kAll;

// The environment as the kernel laid it out: `environ` is still null when a
// sanitizer first needs the depot.
extern "C" void* __libc_stack_end;

namespace origo {
namespace {

constexpr uint64_t kUnsupervisedLimitMb = 2048;
constexpr uint64_t kMaxLimitMb = 16384;

// The number after `prefix`, which ends in '=', or zero.
uint64_t EnvironmentNumber(std::string_view prefix) {
  char** entry = static_cast<char**>(__libc_stack_end);
  entry += *static_cast<intptr_t*>(__libc_stack_end) + 2;
  for (; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    uint64_t number = 0;
    if (text.starts_with(prefix)) {
      std::from_chars(text.data() + prefix.size(), text.end(), number);
      return number;
    }
  }
  return 0;
}

Segment MapSegment() {
  if (auto inherited = Segment::Attach(kSegmentDescriptor)) {
    return std::move(*inherited);
  }
  if (Segment::IsSegment(kSegmentDescriptor)) {
    WriteError("origo: another version of Origo built this target\n");
    _exit(1);
  }
  const uint64_t limit_mb = EnvironmentNumber("ORIGO_DEPOT_LIMIT_MB=");
  auto created = Segment::Create(
      {.depot_limit_bytes = (limit_mb == 0 ? kUnsupervisedLimitMb
                                           : std::min(limit_mb, kMaxLimitMb))
                            << 20},
      {.verify = EnvironmentNumber("ORIGO_VERIFY=") != 0});
  if (!created) {
    WriteError(
        "origo: cannot make the shared segment. Allow memfd_create, and lift "
        "any limit on file size (ulimit -f).\n");
    _exit(1);
  }
  return std::move(*created);
}

// A program that forks before its first allocation shares its depots too.
__attribute__((constructor(101))) void AttachEarly() { ProcessTables(); }

}  // namespace

Settings process_settings;

namespace internal {

Tables* attached_tables = nullptr;

Tables& Attach() {
  const int saved_errno = errno;
  alignas(Tables) static std::byte storage[sizeof(Tables)];
  auto* tables = new (storage) Tables(MapSegment());
  tables->segment.CloseDescriptor();
  process_settings = tables->segment.settings();
  attached_tables = tables;
  errno = saved_errno;
  return *tables;
}

}  // namespace internal

void WarnThatDepotIsFull() {
  static std::atomic_flag warned;
  if (process_settings.supervised || warned.test_and_set()) return;
  WriteError(
      "origo: the depot is full, so reports will lack some stacks from here "
      "on. Raise ORIGO_DEPOT_LIMIT_MB.\n");
}

void* TryMapPrivate(size_t size) {
  const int64_t address =
      syscall(SYS_mmap, nullptr, size, PROT_READ | PROT_WRITE,
              MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  return address == -1 ? nullptr : reinterpret_cast<void*>(address);
}

void WriteError(std::string_view text) {
  syscall(SYS_write, STDERR_FILENO, text.data(), text.size());
}

}  // namespace origo
