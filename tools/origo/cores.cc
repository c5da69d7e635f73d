#include "tools/origo/cores.h"

#include <sched.h>

#include <algorithm>
#include <fstream>

namespace origo {

size_t UsableCores() {
  cpu_set_t allowed;
  size_t cores = sched_getaffinity(0, sizeof(allowed), &allowed) == 0
                     ? CPU_COUNT(&allowed)
                     : CPU_SETSIZE;
  size_t quota = 0;
  size_t period = 0;
  if (std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period &&
      period != 0) {
    cores = std::min(cores, (quota + period - 1) / period);
  }
  return std::max<size_t>(cores, 1);
}

}  // namespace origo
