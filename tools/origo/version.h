#ifndef ORIGO_TOOLS_ORIGO_VERSION_H_
#define ORIGO_TOOLS_ORIGO_VERSION_H_

namespace origo {

// Defined in a file that the build makes from MODULE.bazel.
extern const char kVersion[];

}  // namespace origo

#endif  // ORIGO_TOOLS_ORIGO_VERSION_H_
