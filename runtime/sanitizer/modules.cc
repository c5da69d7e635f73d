#include "runtime/sanitizer/modules.h"

#include <dlfcn.h>
#include <link.h>
#include <linux/limits.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <span>
#include <string_view>

#include "runtime/depot/hash.h"
#include "runtime/sanitizer/link.h"
#include "runtime/sanitizer/process.h"

namespace origo {
namespace {

constexpr Module kNoModule{};

// Indexed by ModuleId. Threads that race to fill an entry write the same.
std::array<Module, UINT16_MAX + 1> libraries;
std::atomic<uint32_t> library_end;

// The library last found at a load address, by the hash of that address.
std::array<std::atomic<ModuleId>, 1024> recent;

ModuleId NameModule(const link_map& map) {
  std::array<char, PATH_MAX> buffer;
  const std::string_view name = map.l_name;
  std::string_view path = name;
  if (name.empty()) {
    const int64_t size =
        syscall(SYS_readlink, "/proc/self/exe", buffer.data(), buffer.size());
    path = {buffer.data(), static_cast<size_t>(std::max<int64_t>(size, 0))};
  } else if (name.front() != '/') {
    const int64_t size = syscall(SYS_getcwd, buffer.data(), buffer.size());
    if (size > 0 && size + name.size() <= buffer.size()) {
      buffer[size - 1] = '/';
      std::ranges::copy(name, buffer.begin() + size);
      path = {buffer.data(), size + name.size()};
    }
  }
  return ProcessTables().names.PutModule(path);
}

std::span<Module> KnownLibraries() {
  return {libraries.data(), library_end.load(std::memory_order_acquire)};
}

}  // namespace

namespace internal {

Module executable;

const Module& FindModule(uintptr_t address) {
  dl_find_object found;
  if (_dl_find_object(reinterpret_cast<void*>(address), &found) != 0) {
    return kNoModule;
  }
  const link_map& map = *found.dlfo_link_map;
  std::atomic<ModuleId>& hint = recent[Mix(map.l_addr) % recent.size()];
  const Module& hinted = libraries[Raw(hint.load(std::memory_order_acquire))];
  if (hinted.Holds(address)) return hinted;

  const ModuleId id = NameModule(map);
  if (id == ModuleId::kNone) return kNoModule;
  Module& module = libraries[Raw(id)];
  module.start = reinterpret_cast<uintptr_t>(found.dlfo_map_start);
  module.base = map.l_addr;
  module.bias = Mix(Raw(id)) - map.l_addr;
  module.id = id;
  std::atomic_signal_fence(std::memory_order_release);
  module.size = reinterpret_cast<uintptr_t>(found.dlfo_map_end) - module.start;
  uint32_t end = library_end.load();
  while (end <= Raw(id) &&
         !library_end.compare_exchange_weak(end, Raw(id) + 1)) {
  }
  hint.store(id, std::memory_order_release);
  if (module.Holds(reinterpret_cast<uintptr_t>(&FindModule))) {
    executable = module;
  }
  return module;
}

}  // namespace internal

void NameLoadedModules() {
  for (const link_map* map = _r_debug.r_map; map != nullptr;
       map = map->l_next) {
    ModuleAt(reinterpret_cast<uintptr_t>(map->l_ld));
  }
}

uintptr_t AddressOf(Frame frame) {
  const ModuleId id = ModuleOf(frame);
  if (id == ModuleId::kNone) return OffsetOf(frame);
  // Another process stored it. The library may be here, and not yet seen.
  if (libraries[Raw(id)].id != id) NameLoadedModules();
  const Module& module = libraries[Raw(id)];
  return module.id == id ? module.base + OffsetOf(frame) : Raw(frame);
}

void ForgetUnloadedModules() {
  for (Module& module : KnownLibraries()) {
    dl_find_object found;
    if (_dl_find_object(reinterpret_cast<void*>(module.start), &found) != 0) {
      module.size = 0;
    }
  }
}

}  // namespace origo

extern "C" ORIGO_EXPORT void __origo_module_init(uint64_t* bias) {
  *bias = origo::ModuleAt(reinterpret_cast<uintptr_t>(bias)).bias;
}
