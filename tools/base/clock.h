#ifndef ORIGO_TOOLS_BASE_CLOCK_H_
#define ORIGO_TOOLS_BASE_CLOCK_H_

#include <chrono>
#include <cstdint>

namespace origo {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

inline int64_t MillisecondsSince1970() {
  return std::chrono::system_clock::now().time_since_epoch() /
         std::chrono::milliseconds(1);
}

}  // namespace origo

#endif  // ORIGO_TOOLS_BASE_CLOCK_H_
