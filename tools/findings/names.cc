#include "tools/findings/names.h"

#include <llvm/Demangle/Demangle.h>

#include <algorithm>
#include <cstdlib>
#include <initializer_list>
#include <memory>

namespace origo {
namespace {

using Words = std::initializer_list<std::string_view>;

bool StartsWithAny(std::string_view text, Words prefixes) {
  return std::ranges::any_of(prefixes, [&](std::string_view prefix) {
    return text.starts_with(prefix);
  });
}

bool HasAny(std::string_view text, Words parts) {
  return std::ranges::any_of(parts, [&](std::string_view part) {
    return text.find(part) != std::string_view::npos;
  });
}

void EraseSpans(std::string& text, std::string_view first,
                std::string_view last) {
  for (size_t start; (start = text.find(first)) != std::string::npos;) {
    const size_t end = text.find(last, start);
    if (end == std::string::npos) return;
    text.erase(start, end + last.size() - start);
  }
}

}  // namespace

std::string FunctionName(std::string_view symbol) {
  std::string name = VariableName(symbol);
  llvm::ItaniumPartialDemangler demangler;
  if (!name.starts_with("_Z")) return name;
  if (demangler.partialDemangle(name.c_str()) || !demangler.isFunction()) {
    return llvm::demangle(name);
  }
  const std::unique_ptr<char, decltype(&std::free)> qualified(
      demangler.getFunctionName(nullptr, nullptr), std::free);
  name = qualified.get();
  EraseSpans(name, "[abi:", "]");
  EraseSpans(name, "(anonymous namespace)::", "::");
  return name;
}

std::string VariableName(std::string_view name) {
  return std::string(name.substr(0, name.find('.', 1)));
}

size_t InliningDepth(std::string_view variable) {
  size_t depth = 0;
  for (size_t at = 0; (at = variable.find(".i", at)) != std::string::npos;) {
    at = variable.find_first_not_of("0123456789", at + 2);
    depth += at == std::string::npos || variable[at] == '.' ? 1 : 0;
  }
  return depth;
}

bool IsSystemLibrary(std::string_view path) {
  return StartsWithAny(
      path.substr(path.rfind('/') + 1),
      {"ld-linux", "libc.so", "libc++.so", "libc++abi.so", "libdl.so",
       "libgcc_s.so", "libm.so", "libpthread.so", "libresolv.so", "librt.so",
       "libstdc++.so", "linux-vdso"});
}

bool IsRuntimeFunction(std::string_view function, std::string_view file) {
  return function == "__clang_call_terminate" ||
         (file.empty() &&
          (function == "_start" ||
           StartsWithAny(function, {"__asan", "__ubsan", "operator delete",
                                    "operator new"})));
}

bool IsStandardLibrary(std::string_view function, std::string_view file) {
  return StartsWithAny(function,
                       {"__cxa_", "__cxxabiv1::", "__gnu_cxx::", "std::"}) ||
         StartsWithAny(file, {"include/c++/", "libcxx/", "libcxxabi/"}) ||
         HasAny(file, {"/include/c++/", "/libc++/include/", "/libcxx/src/",
                       "/libcxxabi/src/"});
}

bool IsAllocatorWrapper(std::string_view function,
                        const std::set<std::string>& more) {
  static const auto* const known =
      new std::set<std::string_view>{"CRYPTO_malloc",   "CRYPTO_realloc",
                                     "CRYPTO_zalloc",   "av_malloc",
                                     "av_realloc",      "checked_malloc",
                                     "checked_realloc", "ecalloc",
                                     "emalloc",         "erealloc",
                                     "g_malloc",        "g_malloc_n",
                                     "g_realloc",       "g_realloc_n",
                                     "g_try_malloc",    "operator new",
                                     "operator new[]",  "png_malloc",
                                     "safe_malloc",     "safe_realloc",
                                     "sqlite3Malloc",   "sqlite3MemMalloc",
                                     "sqlite3_malloc",  "sqlite3_malloc64",
                                     "stbi__malloc",    "xalloc",
                                     "xcalloc",         "xfree",
                                     "xmalloc",         "xmallocz",
                                     "xmemdup",         "xnmalloc",
                                     "xrealloc",        "xreallocarray",
                                     "xstrdup",         "xstrndup",
                                     "xzalloc",         "yaml_malloc",
                                     "yaml_realloc",    "zcalloc",
                                     "zmalloc",         "zrealloc"};
  const std::string_view plain = function.substr(0, function.find('<'));
  const std::string_view last = plain.substr(plain.rfind(':') + 1);
  return known->contains(last) || more.contains(std::string(last)) ||
         more.contains(std::string(plain));
}

}  // namespace origo
