// What names say about code, whatever the compiler did to it.

#ifndef ORIGO_TOOLS_FINDINGS_NAMES_H_
#define ORIGO_TOOLS_FINDINGS_NAMES_H_

#include <cstddef>
#include <set>
#include <string>
#include <string_view>

namespace origo {

// The qualified name in a symbol, without parameters, return type, or suffixes
// such as ".llvm.123".
std::string FunctionName(std::string_view symbol);

// Without suffixes such as ".i" and ".addr".
std::string VariableName(std::string_view name);

// How often a variable was inlined: LLVM 19 adds ".i" to its name each time.
size_t InliningDepth(std::string_view variable);

// libc, the loader and the like, which MemorySanitizer knows how to handle.
bool IsSystemLibrary(std::string_view path);

// Start-up code and sanitizer code that lies among the user's.
bool IsRuntimeFunction(std::string_view function, std::string_view file);

bool IsStandardLibrary(std::string_view function, std::string_view file);

// By its whole name or its last part, among well-known ones and `more`.
bool IsAllocatorWrapper(std::string_view function,
                        const std::set<std::string>& more);

}  // namespace origo

#endif  // ORIGO_TOOLS_FINDINGS_NAMES_H_
