// A heap profile, for people and for other tools.

#ifndef ORIGO_TOOLS_PROFILE_HEAP_FORMATS_H_
#define ORIGO_TOOLS_PROFILE_HEAP_FORMATS_H_

#include <string>

#include "tools/base/json.h"
#include "tools/profile/heap_profile.h"

namespace origo {

// The `top` functions and sites with the most bytes.
std::string HeapTable(const HeapProfile& profile, size_t top);

// From each function to its metrics.
Json ToJson(const FunctionCosts& functions);
Json SitesJson(const HeapProfile& profile);

// For flame graphs: one line for each stack, outermost function first.
std::string FoldedStacks(const HeapProfile& profile, const Metric& metric);

// The Profile message of pprof, not compressed.
std::string Pprof(const HeapProfile& profile);

}  // namespace origo

#endif  // ORIGO_TOOLS_PROFILE_HEAP_FORMATS_H_
