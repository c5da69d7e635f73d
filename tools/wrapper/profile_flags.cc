#include "tools/wrapper/profile_flags.h"

#include <algorithm>
#include <stdexcept>

namespace origo {
namespace {

using Words = std::vector<std::string>;

bool IsProfileFlag(const std::string& word) {
  return word == "-fmemory-profile" || word == "-fmemory-profile-stack" ||
         word == "-fno-memory-profile" || word == "-fline-profile";
}

}  // namespace

ProfileFlags::ProfileFlags(const Installation& installation,
                           const Request& request)
    : installation_(installation), request_(request) {
  for (const std::string& word : request.expanded()) {
    if (word.starts_with("-fmemory-profile=")) {
      throw std::invalid_argument(
          "-fmemory-profile takes no folder. Set ORIGO_PROFILE when you run "
          "the program");
    }
    stack_ |= word == "-fmemory-profile-stack";
    heap_ |= word == "-fmemory-profile" || stack_;
    lines_ |= word == "-fline-profile";
    if (word == "-fno-memory-profile") heap_ = stack_ = false;
  }
  if (heap_ && request.HasSanitizer()) {
    throw std::invalid_argument(
        "-fmemory-profile cannot go with a sanitizer. Leave only fuzzer or "
        "fuzzer-no-link in -fsanitize=");
  }
}

Words ProfileFlags::Without(const Words& arguments) const {
  Words rest = arguments;
  // Response files stay closed unless a flag is in one.
  if (std::ranges::count_if(request_.expanded(), IsProfileFlag) !=
      std::ranges::count_if(arguments, IsProfileFlag)) {
    rest = request_.expanded();
  }
  std::erase_if(rest, IsProfileFlag);
  return rest;
}

Words ProfileFlags::ForClang() const {
  if (!any()) return {};
  const std::string resources = installation_.Resources();
  Words words{"-fdebug-info-for-profiling",
              "-fplugin=" + resources + "/pass.so"};
  const auto add = [&](bool wanted, const Words& more) {
    if (wanted) words.insert(words.end(), more.begin(), more.end());
  };
  add(heap_, {"-Xclang", "-mllvm", "-Xclang", "-origo-heap-profile"});
  add(stack_, {"-Xclang", "-mllvm", "-Xclang", "-origo-stack-profile"});
  add(lines_, {"-Xclang", "-mllvm", "-Xclang", "-origo-line-profile"});
  // A worker reads a library's counters even after it has been closed.
  add(lines_ && request_.Has("-shared"), {"-Wl,-z,nodelete"});
  if (!heap_ || !request_.LinksProgram()) return words;

  // The profiler's runtime takes the place of the one that clang gives a
  // fuzzer.
  const std::string ours = resources + "/lib/x86_64-pc-linux-gnu/libclang_rt.";
  add(true, {"-fno-sanitize-link-runtime", "-Wl,--whole-archive", "-Xlinker",
             ours + "heap_profile.a"});
  add(request_.Sanitizes("fuzzer"),
      {"-Xlinker", ours + "fuzzer.a", "-Xlinker",
       resources + "/lib/linux/libclang_rt.fuzzer_interceptors-x86_64.a"});
  add(true, {"-Wl,--no-whole-archive", "-Wl,-lm",
             "-Wl,--export-dynamic-symbol=__sanitizer_cov_*",
             "-Wl,--export-dynamic-symbol=__sancov_*"});
  return words;
}

}  // namespace origo
