#ifndef ORIGO_TOOLS_BASE_PARALLEL_H_
#define ORIGO_TOOLS_BASE_PARALLEL_H_

#include <cstddef>
#include <functional>

namespace origo {

// Calls `work` with each index below `count`, and the number of the thread that
// took it, until the command is interrupted. Meanwhile it calls `on_progress`,
// on this thread, with how many are done. Returns that number, or throws what
// `work` threw.
size_t InParallel(size_t count, size_t threads,
                  const std::function<void(size_t index, size_t thread)>& work,
                  const std::function<void(size_t done)>& on_progress);

}  // namespace origo

#endif  // ORIGO_TOOLS_BASE_PARALLEL_H_
