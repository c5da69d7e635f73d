#include "tools/wrapper/command.h"

#include <algorithm>
#include <initializer_list>

#include "tools/wrapper/profile_flags.h"
#include "tools/wrapper/request.h"

namespace origo {
namespace {

using Words = std::vector<std::string>;

void Add(Words& words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
}

// clang says nothing about a flag of Origo's that this step does not use.
void AddQuietly(Words& words, const Words& more) {
  words.emplace_back("--start-no-unused-arguments");
  Add(words, more);
  words.emplace_back("--end-no-unused-arguments");
}

// Origo has no runtime for these, so they get clang as it is.
bool NeedsStockRuntime(const Request& request) {
  return request.Has("-shared-libsan") || request.Has("-shared-libasan") ||
         request.Has("-fsanitize-minimal-runtime") || request.Has("-m32") ||
         std::ranges::any_of(
             Words{"dataflow", "hwaddress", "kernel-address", "kernel-memory",
                   "numerical", "realtime", "scudo", "thread", "type"},
             [&](const std::string& name) { return request.Sanitizes(name); });
}

}  // namespace

Words ClangCommand(const Installation& installation, bool is_cxx,
                   const Words& arguments) {
  const Request request(arguments);
  const ProfileFlags profile(installation, request);
  Words command{"/usr/lib/llvm-" + installation.llvm_version +
                (is_cxx ? "/bin/clang++" : "/bin/clang")};
  if (!request.HasInput() || NeedsStockRuntime(request)) {
    Add(command, profile.Without(arguments));
    return command;
  }

  // Defaults go before the user's flags, which then win.
  const std::string plugin = installation.Resources() + "/pass.so";
  Words before{"-gline-tables-only",
               "-fno-omit-frame-pointer",
               "-mno-omit-leaf-frame-pointer",
               "-fno-optimize-sibling-calls",
               "-resource-dir=" + installation.Resources(),
               "-fpass-plugin=" + plugin};
  // Line tables then name an inlined function in full, as a finding's ID needs.
  if (request.Sanitizes("fuzzer") || request.Sanitizes("fuzzer-no-link")) {
    Add(before, {"-fdebug-info-for-profiling"});
  }
  Words after = profile.ForClang();
  const bool memory = (!request.ChoosesSanitizer() && !profile.any()) ||
                      request.Sanitizes("memory");
  if (memory) {
    Add(before, {"-fsanitize=memory", "-fsanitize-memory-track-origins=2"});
  }
  if (memory && !request.RecoversFromReads()) {
    Add(after, {"-fsanitize-recover=memory", "-fplugin=" + plugin, "-Xclang",
                "-mllvm", "-Xclang", "-origo-halt-at-reads"});
  }

  // clang would put a copy of the runtime in each partial link.
  if (request.Has("-r")) Add(after, {"-fno-sanitize-link-runtime"});

  // libstdc++ is not instrumented, and would give false reports.
  const bool own_libcxx = memory && !request.Has("-stdlib=libstdc++") &&
                          !request.Has("-nostdinc++");
  const std::string libcxx = installation.library + "/libc++";
  if (own_libcxx) Add(after, {"-stdlib++-isystem", libcxx + "/include"});
  if (own_libcxx && is_cxx && request.Links()) {
    Add(after, {"-nostdlib++", "-stdlib=libstdc++"});
    // A libstdc++ that comes earlier would supply the names that both have.
    const bool whole = request.LinksProgram() &&
                       (request.Sanitizes("fuzzer") || request.Has("-lstdc++"));
    Add(after,
        {whole ? "-Wl,--whole-archive" : "-Wl,--no-whole-archive", "-Xlinker",
         libcxx + "/lib/libc++.a", "-Wl,--no-whole-archive"});
  }

  const bool has_runtime =
      memory || profile.any() || request.HasPrefix("-fsanitize=");
  if (has_runtime && request.LinksProgram()) {
    Add(after,
        {"-Xlinker", "--dynamic-list=" + installation.library + "/exports.syms",
         "-Wl,-lstdc++"});
  }

  // Every runtime has UBSan's handlers, so a gate needs this mark to tell.
  if (request.LinksProgram() && request.ChecksUndefinedBehavior()) {
    Add(after, {"-Wl,--defsym=__origo_ubsan=1,"
                "--export-dynamic-symbol=__origo_ubsan"});
  }

  AddQuietly(command, before);
  Add(command, profile.Without(arguments));
  AddQuietly(command, after);
  return command;
}

}  // namespace origo
