#ifndef ORIGO_TOOLS_ORIGO_CORES_H_
#define ORIGO_TOOLS_ORIGO_CORES_H_

#include <cstddef>

namespace origo {

// The cores that this process may run on, within its container's quota.
size_t UsableCores();

}  // namespace origo

#endif  // ORIGO_TOOLS_ORIGO_CORES_H_
