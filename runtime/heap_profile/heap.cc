#include "runtime/heap_profile/heap.h"

#include <pthread.h>
#include <sched.h>
#include <sys/single_threaded.h>

#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "runtime/heap_profile/arena.h"
#include "runtime/heap_profile/call_site.h"
#include "runtime/heap_profile/exit_profile.h"
#include "runtime/worker/profile.h"

extern "C" __attribute__((weak)) const bool __origo_counts_stack;

namespace origo {
namespace {

constexpr size_t kMaxMeasuredStackBytes = 8 << 20;

constinit Arena arena;
constinit std::atomic_flag locked;
ORIGO_THREAD_LOCAL int uncounted = 0;

std::atomic<Ledger*> counting = nullptr;
uint32_t* record_of_stack = nullptr;  // As in Block, by StackId.
uint64_t allocations = 0;

void TakeLock() {
  while (locked.test_and_set(std::memory_order_acquire)) sched_yield();
}

void ReleaseLock() { locked.clear(std::memory_order_release); }

class Lock {
 public:
  Lock() {
    if (__libc_single_threaded == 0) TakeLock();
  }
  Lock(const Lock&) = delete;
  Lock& operator=(const Lock&) = delete;
  ~Lock() { ReleaseLock(); }
};

Ledger* CurrentLedger() { return counting.load(std::memory_order_relaxed); }

[[gnu::always_inline]] inline StackId CountedStack() {
  return CurrentLedger() != nullptr && uncounted == 0 ? CurrentCallSite()
                                                      : StackId::kEmpty;
}

uint32_t RecordOf(StackId stack) {
  Ledger* ledger = CurrentLedger();
  if (ledger == nullptr || stack == StackId::kEmpty) return 0;
  uint32_t& record = record_of_stack[Raw(stack)];
  if (record != 0) return record;
  if (stack != StackDepot::kUnknown && ledger->heap.Append({stack, {}})) {
    return record = ledger->heap.size;
  }
  ledger->incomplete = 1;
  return 0;
}

void BeginBlock(uintptr_t address, size_t size, StackId stack) {
  const uint32_t record = RecordOf(stack);
  allocations += record != 0 ? 1 : 0;
  arena.BlockAt(address) = {size, record, 1, {allocations}};
}

void Account(uintptr_t address) {
  Block& block = arena.BlockAt(address);
  const uint64_t size = block.size;
  const uint64_t accesses = TakeAccesses(address, size);
  if (block.record == 0) return;
  CurrentLedger()->heap.items[block.record - 1].counts.Add(
      {1, size, size, size, accesses, allocations - block.birth});
  block.record = 0;
}

uintptr_t LiveAddress(void* memory) {
  const auto address = reinterpret_cast<uintptr_t>(memory);
  if (!arena.IsLive(address)) [[unlikely]] {
    WriteError("origo: the program freed memory that is not allocated\n");
    std::abort();
  }
  return address;
}

// Of the calling thread.
uint64_t TakeStackAccesses() {
  if (&__origo_counts_stack == nullptr) return 0;
  const auto [bottom, top] = CurrentStackBounds();
  const size_t size = std::min(top - bottom, kMaxMeasuredStackBytes);
  return TakeAccesses(top - size, size);
}

void Initialize() {
  if (!arena.mapped()) arena.Map();
  CurrentStackBounds();
  ProcessTables();
  pthread_atfork(TakeLock, ReleaseLock, ReleaseLock);
  if (!process_settings.supervised) ProfileUntilExit();
}

// Earlier than the constructors of any library, which may be instrumented.
[[gnu::section(".preinit_array"), gnu::used]] void (*initialize)() = Initialize;
[[gnu::section(".origo.heap"), gnu::used, gnu::retain]] const char kMark = 1;

}  // namespace

void* Allocate(size_t size, size_t alignment) {
  if (!arena.mapped()) [[unlikely]] {
    arena.Map();
  }
  const StackId stack = CountedStack();
  const bool overaligned = alignment > kGranuleBytes && size < Arena::kMaxBytes;
  const Lock lock;
  const uintptr_t address =
      arena.Take(overaligned ? std::max(std::bit_ceil(size), alignment) : size);
  if (address == 0) [[unlikely]] {
    errno = ENOMEM;
    return nullptr;
  }
  BeginBlock(address, size, stack);
  return reinterpret_cast<void*>(address);
}

void* AllocateZeros(size_t size) {
  void* memory = Allocate(size);
  if (memory != nullptr && size < Arena::kReleasedBytes) {
    explicit_bzero(memory, size);
  }
  return memory;
}

void* Reallocate(void* memory, size_t size) {
  const uintptr_t address = LiveAddress(memory);
  if (arena.Suits(address, size)) {
    const StackId stack = CountedStack();
    const Lock lock;
    Account(address);
    BeginBlock(address, size, stack);
    return memory;
  }
  {
    const Lock lock;
    Account(address);
  }
  void* moved = Allocate(size);
  if (moved == nullptr) return nullptr;
  // Here memcpy and memset would be the slower ones of raw_libc.cc.
  mempcpy(moved, memory, std::min(size, SizeOfBlock(memory)));
  Free(memory);
  return moved;
}

void Free(void* memory) {
  const uintptr_t address = LiveAddress(memory);
  const Lock lock;
  Account(address);
  arena.BlockAt(address).live = 0;
  arena.Give(address);
}

size_t SizeOfBlock(void* memory) {
  return arena.BlockAt(reinterpret_cast<uintptr_t>(memory)).size;
}

void StartHeapProfile(Ledger& ledger) {
  TakeStackAccesses();
  const Lock lock;
  if (CurrentLedger() != nullptr) {
    arena.ForEachLive(
        [](uintptr_t address) { arena.BlockAt(address).record = 0; });
  }
  record_of_stack = static_cast<uint32_t*>(
      Reserve((Raw(StackDepot::kUnknown) + size_t{1}) * sizeof(uint32_t)));
  counting = &ledger;
}

void FinishHeapProfile() {
  CurrentLedger()->stack_accesses = TakeStackAccesses();
  const Lock lock;
  arena.ForEachLive([](uintptr_t address) {
    if (arena.BlockAt(address).record != 0) Account(address);
  });
  counting = nullptr;
}

Uncounted::Uncounted() { ++uncounted; }
Uncounted::~Uncounted() { --uncounted; }

}  // namespace origo
